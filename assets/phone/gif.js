// The cabinet forgets a GIF within minutes, so the page keeps a copy for Save and for a long press.

const link = document.querySelector("a[download]");
const response = await fetch(link.href);
if (response.ok) link.href = document.querySelector(".gif").src = URL.createObjectURL(await response.blob());
