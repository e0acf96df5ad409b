// @ts-check
// Words for what has no text: an icon's name, a colour, a shape.

const SHAPES = "circle, ellipse, rect, polygon, polyline, path, line, text, image, use";
const STYLING_WORDS =
  /^(fa[srlbd]?|bi|mdi|ui|js|svg|img|png|gif|jpe?g|icons?|octicon|glyphicon|lucide|material|btn|button|solid|regular|outlined?|sm|md|lg|xs|xl|fw|flex|inline|block|items|center|text|bg|rounded|[a-z]|p[xytblr]|m[xytblr])$/;

/** Returns the words in an icon's classes and file name: "trash" for class="fa fa-trash".
 * @type {(el: Element) => string} */
function iconWords(el) {
  const sources = [el, ...Array.prototype.slice.call(el.querySelectorAll("i, svg, use, img, span"), 0, 3)].flatMap(
    (/** @type {Element} */ part) => {
      const style = getComputedStyle(part);
      const file =
        attr(part, "src") ||
        attr(part, "href") ||
        attr(part, "xlink:href") ||
        /url\("(.*?)"/.exec(style.backgroundImage + style.content)?.[1] ||
        "";
      return [
        attr(part, "data-icon"),
        file.startsWith("data:") || part.localName === "a" ? "" : (file.split("?")[0]?.split(/[/#]/).pop() ?? ""),
        attr(part, "class"),
        part.id,
      ];
    },
  );
  const words = sources
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return [...new Set(words.filter((word) => /^[a-z]+$/.test(word) && !STYLING_WORDS.test(word)))].slice(0, 6).join(" ");
}

/** @type {[number, string][]} the hue at which each colour ends */
const HUES = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [260, "blue"],
  [290, "purple"],
  [320, "magenta"],
  [345, "pink"],
  [360, "red"],
];

/** Returns the everyday name of a computed colour, or "" for none.
 * @type {(color: string) => string} */
function colorName(color) {
  const [r = 0, g = 0, b = 0, alpha = 1] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (!color.startsWith("rgb") || alpha === 0) return "";
  const high = Math.max(r, g, b);
  const low = Math.min(r, g, b);
  if (high - low < 24) return high < 50 ? "black" : low > 230 ? "white" : "grey";
  const sextant = high === r ? (g - b) / (high - low) : high === g ? 2 + (b - r) / (high - low) : 4 + (r - g) / (high - low);
  const hue = HUES.find(([end]) => (sextant * 60 + 360) % 360 < end)?.[1] ?? "";
  /** @type {Record<string, string | false>} */
  const shades = {
    red: low > 170 && "pink",
    orange: high < 170 && "brown",
    yellow: high < 150 && "olive",
    magenta: high < 170 && "purple",
  };
  return shades[hue] || hue;
}

/** Returns the colour and shape of something with no text: "blue circle".
 * @type {(el: Element) => string} */
function looksOf(el) {
  const style = getComputedStyle(el);
  const { width, height } = el.getBoundingClientRect();
  const even = Math.abs(width - height) < 2;
  let shape = even ? (parseFloat(style.borderRadius) >= Math.min(50, width / 2) ? "circle" : "square") : "rectangle";
  const drawn = el instanceof SVGElement && el.matches(SHAPES);
  if (drawn && el.localName !== "rect")
    shape = el instanceof SVGPolygonElement && el.points.length === 3 ? "triangle" : el.localName;
  const color = drawn ? colorName(style.fill) || colorName(style.stroke) : colorName(style.backgroundColor);
  if (drawn) return tidy(`${color} ${shape} ${Math.round(Math.max(width, height))}px`);
  return color && !el.firstElementChild && el.localName !== "button" ? `${color} ${shape}` : "";
}
