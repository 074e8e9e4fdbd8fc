// Files on their way to the server. Only XMLHttpRequest reports how much of them has gone.

const LARGEST = 200_000_000;

export const TOO_LARGE_FOR_PROXY = "A proxy refused that as too large: raise its client_max_body_size.";

/** Resolves to the answer, or rejects with a reason. Progress shows in the `.progress` of `place`. */
export function sendFiles(url, csrf, files, place, key) {
  const status = place.querySelector(".progress");
  const [bar, words] = status.children;
  return new Promise((resolve, reject) => {
    const isCampaign = url.endsWith("/campaigns/import/");
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > LARGEST && !isCampaign) return reject("An upload can be at most 200 MB.");
    const [call, form] = [new XMLHttpRequest(), new FormData()];
    for (const file of files) form.append("file", file);
    call.open("POST", url);
    call.setRequestHeader("X-CSRFToken", csrf);
    if (key) call.setRequestHeader("Idempotency-Key", key);
    call.responseType = "json";
    call.upload.onprogress = ({ loaded, total }) => {
      words.textContent = loaded < total ? `Sending, ${Math.round((100 * loaded) / total)}%` : "The server is reading it…";
      if (loaded < total) bar.value = loaded / total;
      else bar.removeAttribute("value");
    };
    call.onloadend = () => {
      status.hidden = true;
      const fallback = call.status === 413 ? TOO_LARGE_FOR_PROXY : "The server cannot be reached.";
      if (call.status < 300 && call.response) resolve(call.response);
      else reject(call.response?.detail ?? fallback);
    };
    status.hidden = false;
    call.send(form);
  });
}
