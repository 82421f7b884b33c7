// Each line that must be reported ends in the feature's name.
[1].at(-1); // javascript.builtins.Array.at
"a".at(-1); // javascript.builtins.String.at
({ at: (i) => i }).at(-1);
Object.hasOwn({}, "a"); // javascript.builtins.Object.hasOwn
new Map().keys().map(String); // javascript.builtins.Iterator.map
structuredClone({}); // api.structuredClone
URL.canParse(""); // api.URL.canParse_static
document.querySelector("a")?.checkVisibility(); // api.Element.checkVisibility
document.body.checkVisibility?.();
document.body.replaceChildren();
const { locks } = navigator; // api.Navigator.locks
navigator.locks?.query();
"locks" in navigator ? navigator.locks : null;
document.querySelector("a:has(b)"); // css.selectors.has
/(?<!a)b/.test(""); // javascript.regular_expressions.lookbehind_assertion
new RegExp(`(?<=${1})b`); // javascript.regular_expressions.lookbehind_assertion
/[a]/v.test(""); // javascript.builtins.RegExp.unicodeSets
/(?<name>\p{L})/u.test("");
class A { static {} } // javascript.classes.static.initialization_blocks
