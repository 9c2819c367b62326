const POSTS_AT_ONCE = 25;
const filters = document.querySelector("form");
const [search, fault] = filters.elements;

const lists = [...document.querySelectorAll("details")].map((fold) => ({
  fold,
  posts: [...fold.querySelectorAll("tbody tr")].map((row) => ({
    row,
    id: searchable(row.cells[0].textContent),
    text: searchable(row.querySelector(".text").textContent),
    faults: JSON.parse(row.dataset.faults),
  })),
}));

function show(list, limit) {
  const visible = new Set(list.found.slice(0, limit));
  for (const post of list.posts) post.row.hidden = !visible.has(post);
  const more = list.fold.querySelector("button");
  more.hidden = visible.size === list.found.length;
  more.textContent = `Show more (${list.found.length - visible.size} left)`;
  more.onclick = () => show(list, limit + 4 * POSTS_AT_ONCE);
}

const faults = new Set(lists.flatMap((list) => list.posts.flatMap((post) => post.faults)));
for (const name of [...faults].sort()) fault.add(new Option(name, name));

follow(filters, () => {
  const wanted = searchable(search.value);
  const filtered = wanted || fault.value;
  for (const list of lists) {
    list.found = list.posts
      .filter((post) => post.id === wanted || post.text.includes(wanted))
      .filter((post) => !fault.value || post.faults.includes(fault.value));
    list.fold.querySelector("output").value = filtered ? `Matching: ${list.found.length}.` : "";
    show(list, POSTS_AT_ONCE);
  }
  // A filter whose result is folded away would seem to do nothing.
  const folds = lists.filter((list) => list.found.length).map((list) => list.fold);
  if (filtered && folds.length && !folds.some((fold) => fold.open)) folds[0].open = true;
});

for (const { fold } of lists) {
  document.querySelector(`nav a[href="#${fold.id}"]`).addEventListener("click", () => (fold.open = true));
}
