const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const { checkStyles } = require("./css.js");
const { checkScripts } = require("./js.js");

for (const name of ["cases.css", "cases.js"]) {
  test(name, () => {
    const path = `${__dirname}/testdata/${name}`;
    const text = fs.readFileSync(path, "utf8");
    const found = name.endsWith(".css") ? checkStyles(text) : checkScripts([path])[0];
    const wanted = text.split("\n").flatMap((line, i) => {
      const [, feature] = /. \/[*/] (\S+)/.exec(line) ?? [];
      return feature ? [`${i + 1} ${feature}`] : [];
    });
    assert.deepStrictEqual(
      found.map(({ line, feature }) => `${line} ${feature}`),
      wanted,
    );
  });
}
