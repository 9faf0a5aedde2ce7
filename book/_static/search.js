// Searches SECTIONS, which tools/pages/search.py writes. A section's first passage is its heading.

const SPELLINGS = [
  [/cent(er|re)/g, "cent(?:er|re)"],
  [/(col|neighb)ou?r/g, "$1ou?r"],
  [/gr[ae]y/g, "gr[ae]y"],
  [/([iy])[sz](?=e|a|i|$)/g, "$1[sz]"],
];
const CHINESE = document.documentElement.lang.startsWith("zh");
// Other Chinese books' words for ours, and the words of a question that name no subject.
const SYNONYMS = [
  "加权指数|模糊指数|模糊因子",
  "k均值|kmeans|k-means",
  "隶属函数|隶属度函数",
  "缺失值|空缺",
  "离群点|异常值|孤立点",
  "终止准则|终止条件|停止条件|停止准则",
  "系统聚类|层次聚类",
  "聚类数|聚类个数|聚类数目",
  "选择|确定|选取",
];
const LONGEST_PIECE = 8;
const FILLERS = /什么是|是什么|为什么|如何|怎样|怎么|取?多少|区别|原理|处理|(聚类)?算法/g;

const EXCERPT = CHINESE ? 50 : 110; // characters on each side of the word

// Keeps the length, so that a place in the result is the same place in the text.
const folded = (text) => text.replace(/[À-ž]/g, (c) => c.normalize("NFD")[0]);

// A word matches in any ending and either spelling. A short one must be whole: "how" is not "however".
function pattern(word) {
  const synonyms = CHINESE && SYNONYMS.find((all) => all.split("|").includes(word.toLowerCase()));
  if (synonyms) return `(?:${synonyms})`;
  let stem = folded(word).toLowerCase().replace(/(?<=\p{L}{5})(ations?|ing|ed|es|e)$|(?<=\p{L}{3}[^s])s$/u, "");
  if (/cent(er|re?)$/.test(stem)) stem = stem.replace(/cent(er|re?)$/, "centre");
  stem = SPELLINGS.reduce((text, pair) => text.replace(...pair), stem.replace(/[-‐–]/g, "[-‐– ]?"));
  const latin = /^[a-z0-9]/.test(stem);
  return `${latin ? "(?<![a-z0-9])" : ""}${stem}${latin ? (word.length < 4 ? "s?(?![a-z])" : "[a-z]*") : ""}`;
}

// Chinese has no spaces, so cut it into the longest pieces that the book has. A character that is
// left alone is a word such as 的.
function pieces(typed) {
  const units = typed.match(/\p{Script=Han}|\P{Script=Han}+/gu);
  if (units.length === 1) return units;
  const book = SECTIONS.flatMap(({ prose }) => prose.map(([, text]) => text)).join("\n");
  const occurs = (count) => new RegExp(pattern(units.slice(0, count).join("")), "iu").test(book);
  const found = [];
  while (units.length) {
    let length = Math.min(units.length, LONGEST_PIECE);
    while (length > 1 && !occurs(length)) length--;
    found.push(units.splice(0, length).join(""));
  }
  const words = found.filter((piece) => !/^\p{Script=Han}$/u.test(piece));
  return words.length ? words : [typed];
}

function search(words, needed = words.length) {
  const each = words.map((word) => new RegExp(pattern(word), "iu"));
  const phrase = new RegExp(words.map(pattern).join("[^a-z0-9]{0,3}"), "iu");
  const worth = ([, text, , solution]) => {
    const found = each.filter((word) => word.test(folded(text))).length;
    return (found + 2 * phrase.test(folded(text))) * (solution ? 0.3 : 1);
  };
  const results = [];
  for (const section of SECTIONS) {
    const passages = [...section.prose, ...section.code];
    const present = each.filter((word) => passages.some(([, text]) => word.test(folded(text))));
    if (present.length < needed) continue;
    const worths = passages.map((one, i) => worth(one) * (i < section.prose.length ? 1 : 0.2));
    const [heading, ...rest] = worths;
    const best = Math.max(0, ...rest);
    const defines = section.terms.some((term) => !term.endsWith(".") && phrase.test(folded(term)));
    const aside =
      /\/(api|bibliography|grading|instructors|notation|quizzes)\./.test(section.page) || passages[0][0] === "exercises";
    const total = rest.reduce((sum, value) => sum + value, 0);
    const score = (2 * heading + 3 * defines + best + Math.log1p(total)) * (aside ? 0.4 : 1);
    const passage = passages[best ? rest.indexOf(best) + 1 : 1] ?? passages[0];
    results.push({ section, passage, target: heading >= best ? passages[0] : passage, score });
  }
  // The cutting of Chinese into words was a guess, so do with fewer of them.
  if (CHINESE && !results.length && needed > words.length / 2 && needed > 1) return search(words, needed - 1);
  return results.sort((a, b) => b.score - a.score);
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Returns the text around the first match as nodes, with matches marked and formulas put back.
function excerpt([, text, formulas], any) {
  const first = Math.max(folded(text).search(any), 0);
  const gaps = `${text.replace(/[，。；：]/g, " ")} `;
  const start = first > EXCERPT ? gaps.lastIndexOf(" ", first - EXCERPT) + 1 : 0;
  const end = gaps.indexOf(" ", Math.min(Math.max(start + 2 * EXCERPT, first), text.length));
  const shown = `${start ? "… " : ""}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
  let place = 0;
  return folded(shown).split(new RegExp(`(${any.source}|[\ue000-\uf8ff])`, "iu")).map((part, i) => {
    const piece = shown.slice(place, (place += part.length));
    if (i % 2 === 0) return piece;
    const formula = formulas[piece.charCodeAt(0) - 0xe000];
    return formula ? element("span", "math", formula) : element("mark", "", piece);
  });
}

function show({ section, passage, target }, any) {
  const heading = section.prose[0];
  const marked = new Set(
    [heading, passage].flatMap(([, text]) =>
      [...folded(text).matchAll(any)].map((match) => text.substr(match.index, match[0].length)),
    ),
  );
  const link = element("a", "", ...excerpt(heading, any));
  link.href = `${section.page}?${new URLSearchParams({ highlight: [...marked].join(" ") })}#${target[0]}`;
  const words = passage[3] ? [say("In the {}.").replace("{}", passage[3].replace("Solution", "solution"))] : excerpt(passage, any);
  const body = element(section.code.includes(passage) ? "code" : "span", "", ...words);
  return element("li", "", link, element("small", "", section.title), element("p", "", body));
}

{
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const asked = query.replace(FILLERS, " ").trim() || query;
  const words = asked.match(/[\p{L}\p{N}_]+(?:[-‐–][\p{L}\p{N}_]+)*/gu)?.flatMap(pieces).slice(0, 12) ?? [];
  for (const input of document.querySelectorAll("input[name=q]")) input.value = query;
  if (query.trim()) {
    const results = words.length ? search(words) : [];
    const any = new RegExp(words.map(pattern).join("|"), "giu");
    const count = say(results.length === 1 ? "{} section matches." : "{} sections match.").replace("{}", results.length);
    const list = element("ol", "fcm-results", ...results.map((result) => show(result, any)));
    const summary = element("p", "", results.length ? count : say("Nothing matches. Try fewer words, or the index."));
    document.getElementById("search-results").append(summary, list);
    addEventListener("load", () => MathJax.typesetPromise([...list.querySelectorAll(".math")]));
  }
}
