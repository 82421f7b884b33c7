// Holds the .css and .js files under the given folders to the oldest supported browsers: see docs/browsers.md.
const fs = require("node:fs");
const path = require("node:path");
const { checkStyles } = require("./css.js");
const { checkScripts } = require("./js.js");

const files = process.argv
  .slice(2)
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, String(name))))
  // What reveal.js uses beyond them is in its other views and in the speaker's window.
  .filter((file) => !file.includes(path.join("third_party", "reveal")));
const [styles, scripts] = [".css", ".js"].map((extension) => files.filter((file) => file.endsWith(extension)));
const findings = [...styles.map((file) => checkStyles(fs.readFileSync(file, "utf8"))), ...checkScripts(scripts)];

for (const [i, file] of [...styles, ...scripts].entries()) {
  for (const { line, feature, browsers } of findings[i]) {
    console.error(`${file}:${line}: ${feature} is missing in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
