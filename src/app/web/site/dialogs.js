/** @file The page's own parts, and the questions that it asks. */

/** @template {HTMLElement} Kind @param {string} selector @param {new () => Kind} kind */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/** @param {string} text @param {string} yes the label of the other button, if there is one @param {string} address to show */
export function ask(text, yes, address = "") {
  const dialog = find("#question", HTMLDialogElement);
  find("#question p", HTMLParagraphElement).textContent = text;
  const field = Object.assign(find("#question input", HTMLInputElement), { value: address, hidden: !address });
  Object.assign(find("#question [value=yes]", HTMLButtonElement), { textContent: yes, hidden: !yes });
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
