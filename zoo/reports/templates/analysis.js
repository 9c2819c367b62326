const POSTS_AT_ONCE = 25;
const filters = document.querySelector("form");
const [search, fault] = filters.elements;

const lists = [...document.querySelectorAll("details")].map((fold) => ({
  fold,
  shown: POSTS_AT_ONCE,
  posts: [...fold.querySelectorAll("tbody tr")].map((row) => ({
    row,
    id: row.cells[0].textContent.toLowerCase(),
    text: row.querySelector(".text").textContent.toLowerCase(),
    faults: JSON.parse(row.dataset.faults),
  })),
}));

function matches(post) {
  const wanted = search.value.trim().toLowerCase();
  const hasWords = post.id === wanted || post.text.includes(wanted);
  return hasWords && (!fault.value || post.faults.includes(fault.value));
}

function show(list) {
  const found = list.posts.filter(matches);
  const visible = new Set(found.slice(0, list.shown));
  for (const post of list.posts) post.row.hidden = !visible.has(post);
  list.fold.querySelector("output").value = search.value || fault.value ? `Matching: ${found.length}.` : "";
  const more = list.fold.querySelector("button");
  more.hidden = visible.size === found.length;
  more.textContent = `Show more (${found.length - visible.size} left)`;
}

const faults = new Set(lists.flatMap((list) => list.posts.flatMap((post) => post.faults)));
for (const name of [...faults].sort()) fault.add(new Option(name, name));

filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  for (const list of lists) {
    list.shown = POSTS_AT_ONCE;
    show(list);
  }
  // A filter whose result is folded away would seem to do nothing.
  if (!lists.some((list) => list.fold.open)) lists[0].fold.open = true;
});

for (const list of lists) {
  document.querySelector(`nav a[href="#${list.fold.id}"]`).addEventListener("click", () => (list.fold.open = true));
  list.fold.querySelector("button").addEventListener("click", () => {
    list.shown += 4 * POSTS_AT_ONCE;
    show(list);
  });
  show(list);
}
