// A box that narrows the lists of the cast to the names that hold what is typed in it.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function narrow() {
  for (const box of document.querySelectorAll("[data-narrows]")) {
    for (const name of box.closest(".cast").querySelectorAll(".opener b")) {
      name.closest("li").hidden = !plain(name.textContent).includes(plain(box.value));
    }
  }
}

for (const type of ["input", "table:pushed"]) document.addEventListener(type, narrow);
