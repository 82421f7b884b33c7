// Leads the links of a site that is opened from disk to each folder's page, as a server would.
if (location.protocol === "file:") {
  /** @param {string} address */
  const pageAt = (address) => address.replace(/^(file:[^?#]*\/)(?=[?#]|$)/, "$1index.html");

  for (const link of document.querySelectorAll("a")) {
    if (pageAt(link.href) !== link.href) link.href = pageAt(link.href);
  }
  for (const form of document.forms) form.action = pageAt(form.action);
}
