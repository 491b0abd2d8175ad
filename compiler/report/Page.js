// Shows the nests that hold a verdict of the chosen kind with the chosen words.
const search = document.querySelector("[type=search]");

function filter() {
  const kind = document.querySelector("[name=kind]:checked").value;
  const words = search.value.trim().toLowerCase();
  const tag = words.match(/^\[(\w+)\]$/)?.[1];
  for (const verdict of document.querySelectorAll(".verdict")) {
    const hasWords = tag
      ? verdict.querySelector(".tag")?.textContent.toLowerCase() === tag
      : verdict.textContent.toLowerCase().includes(words);
    verdict.hidden = !hasWords || (kind && !verdict.classList.contains(kind));
  }
  const isEmpty = (part) => !part.querySelector(".verdict:not([hidden])");
  for (const part of document.querySelectorAll(".nest, section"))
    part.hidden = isEmpty(part);
  for (const fold of document.querySelectorAll("details"))
    fold.hidden = Boolean(kind || words);
  document.getElementById("nothing").hidden = !isEmpty(document);
}

document.querySelector("nav").addEventListener("input", filter);
for (const button of document.querySelectorAll("#obstacles button"))
  button.addEventListener("click", () => {
    document.querySelector("[value=missed]").checked = true;
    search.value = `[${button.value}]`;
    filter();
  });
