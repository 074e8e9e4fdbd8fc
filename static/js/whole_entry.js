// A large card is abridged. Its buttons open all of it in the dialog.

document.addEventListener("click", ({ target }) => {
  const card = target.closest(".show-whole")?.closest(".entry");
  if (!card) return;
  const [, seq] = card.id.split("-");
  const address = `/c/${document.body.dataset.campaign}/entries/${seq}/${location.search}`;
  htmx.ajax("GET", address, { target: "#dialog-body" });
});
