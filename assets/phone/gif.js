// The cabinet forgets a GIF within minutes, so the page keeps copies for its buttons and for a long press.

const picture = document.querySelector(".gif");
for (const link of document.querySelectorAll("a[download]")) {
  const response = await fetch(link.href);
  if (!response.ok) continue;
  const copy = URL.createObjectURL(await response.blob());
  if (picture.src === link.href) picture.src = copy;
  link.href = copy;
}
