// Keep the page in step with a form. Going Back refills its controls without an input event.
function follow(form, update) {
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted || update());
  update();
}

// A text without the differences that a reader neither sees nor types.
function searchable(text) {
  return text
    .replace(/[‘’‚‛ʼ´`′＇]/g, "'")
    .replace(/[“”„‟«»″]/g, '"')
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu, "")
    .normalize("NFC")
    .replace(/\p{Dash}/gu, "-")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase()
    .toUpperCase(); // only so is ß the same as ss, and a final sigma the same as any other
}
