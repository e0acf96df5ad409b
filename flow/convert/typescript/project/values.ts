// Takes values from a user's message. Code cuts the candidates, by the patterns in
// workflow.json, and a model only picks among them. Whatever is in doubt gives no value.

export type Value = string | number;
export interface Field { name: string; type: string; ask?: string; about?: string; pattern?: string; choices?: string[] }
export interface Want extends Field { asked?: boolean; known?: unknown }
export interface Question { id: string; instructions: string; criteria: [id: string, text: string][]; none: string; threshold: number }
export type Answers = Record<string, { choice: string; sure: boolean } | undefined>;
export interface Reading { questions: Question[]; values(answers: Answers): Record<string, Value> }

export interface Patterns {
  shapes: { kind: string; pattern: string }[];
  dateShapes: Patterns["shapes"];
  cues: Record<string, string>;
  numbers: Record<string, number>;
  days: Record<string, number>;
  months: string[];
  weekdays: string[];
  wording: { task: string; blank: string; none: string; noneCriterion: string; threshold: number };
  maxLength: number;
  maxCandidates: number;
  maxPeriod: number;
  maxShift: number;
}

/** A span of the message, with the rest of its clause (lead and trail) in lower case. */
interface Mention { kind: string; text: string; start: number; end: number; lead: string; trail: string; follows?: boolean; denied?: boolean; vague?: boolean }
/** A mention read as one field's value. A bare one's shape does not say what it is; only a model may take a doubtful one. */
interface Candidate extends Mention { value?: Value; bare?: boolean; named?: boolean; doubtful?: boolean }
interface Slot extends Want { candidates: Candidate[] }

/** Returns a value as a reply says it. An amount that is not whole has two decimals. */
export function show(field: Field, value: unknown): string {
  const text = String(value);
  return field.type === "money" && /\.\d$/.test(text) ? text + "0" : text;
}

/** Cuts the candidates for each want from a message. Days are counted in UTC. */
export function read(patterns: Patterns, message: string, replyTo: string, now: Date | number, wants: Want[]): Reading {
  const reader = new Reader(patterns, message, new Date(now), replyTo, wants);
  const slots = reader.share(wants.map((want) => ({ ...want, candidates: reader.fill(want) })));
  return { questions: slots.filter(needsModel).map((slot) => reader.question(slot)), values: (answers) => reader.values(slots, answers) };
}

/** Returns a value that came from no message in the form that a collected one would have, if the field can hold it. */
export function accept(patterns: Patterns, field: Field, value: unknown): unknown {
  return typeof value === "string" && field.type !== "text" ? new Reader(patterns, value, new Date()).whole(field) : value;
}

const dayMs = 86_400_000;
const iso = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** Returns a date if the calendar has it, and on that weekday unless it is -1. */
function realDay(year: number, month: number, day: number, weekday: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const real = year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day && (weekday < 0 || date.getUTCDay() === weekday);
  return real ? iso(date.getTime()) : undefined;
}

/** Returns the years or months to add to a day that lies so far ahead in the present one, to fit the tense. */
const wrap = (ahead: number, past: boolean): number => (past ? -Number(ahead > 0) : Number(ahead < 0));

const regex = (source: string, flags = ""): RegExp =>
  new RegExp(source.replace(/^\(\?i\)/, ""), flags + (source.startsWith("(?i)") ? "i" : "") + (source.includes("\\p{") ? "u" : ""));
const allDigits = (text: string): boolean => /^\d*$/.test(text);
const numeric = (m: Mention): boolean => m.kind === "number" || m.kind === "money";
const overlap = (a: Mention, b: Mention): boolean => a.start < b.end && b.start < a.end;
const needsModel = ({ candidates }: Slot): boolean => candidates.length > 1 || candidates.some((c) => c.doubtful);
const isKnown = (want: Want): boolean => want.known !== undefined && want.known !== null;

class Reader {
  readonly p: Patterns;
  /** The start of the present day. */
  readonly today: Date;
  /** The last reply or a known date tells of a time that a day with no month may belong to. */
  readonly otherTime: boolean;
  readonly message: string;
  readonly lower: string;
  readonly searched: boolean;
  readonly mentions: Mention[];
  readonly corrects: boolean;

  constructor(patterns: Patterns, message: string, now: Date, replyTo = "", wants: Want[] = []) {
    this.p = patterns;
    this.today = new Date(iso(now.getTime()));
    this.otherTime = this.is("otherTime", replyTo.toLowerCase()) || wants.some((want) => want.type === "date" && isKnown(want));
    this.message = this.tidy(message);
    this.lower = this.message.toLowerCase();
    this.searched = [...this.message].length <= patterns.maxLength;
    this.mentions = this.searched ? this.find(patterns.shapes) : [];
    this.corrects = this.searched && this.is("correction", this.lower);
  }

  cue(name: string, flags = ""): RegExp { return regex(this.p.cues[name], flags); }
  is(name: string, text: string): boolean { return this.cue(name).test(text); }
  tidy(text: string): string { return text.replaceAll("’", "'").replace(this.cue("space", "g"), " ").trim(); }
  words(text: string): string[] { return text.toLowerCase().match(this.cue("word", "g")) ?? []; }
  onlyFiller(text: string): boolean { return this.words(text).every((word) => this.is("filler", word)); }
  next(m: Mention): string { return this.words(m.trail)[0] ?? ""; }
  has(text: string, word: string): boolean {
    return !this.is("filler", word) && this.words(text).some((w) => w.replace(/s$/, "") === word.replace(/s$/, ""));
  }

  /** Returns the mentions of some shapes in reading order. An earlier shape wins an overlap. */
  find(shapes: Patterns["shapes"]): Mention[] {
    const { message } = this;
    const spans: Mention[] = [];
    for (const { kind, pattern } of shapes) {
      for (const { 0: text, index: start } of message.matchAll(regex(pattern, "g"))) {
        const span = { kind, text, start, end: start + text.length, lead: "", trail: "" };
        if (!spans.some((other) => overlap(span, other))) spans.push(span);
      }
    }
    const found = spans
      .filter((s) => !this.is("gluedBefore", message.slice(0, s.start)) && !this.is("gluedAfter", message.slice(s.end)))
      .filter((s) => s.kind !== "date" || !this.is("dayAlone", s.text.toLowerCase()) || this.is("afterDay", message.slice(s.end).toLowerCase()))
      .sort((a, b) => a.start - b.start);
    found.forEach((m, i) => {
      const last: Mention | undefined = found[i - 1];
      const gap = message.slice(last?.end ?? 0, m.start).toLowerCase();
      const rest = message.slice(m.end).toLowerCase();
      m.lead = gap.split(this.cue("clause")).pop() ?? "";
      m.trail = message.slice(m.end, found[i + 1]?.start).toLowerCase().split(this.cue("clause"))[0];
      m.denied = this.is("negation", m.lead.replace(this.cue("complaint", "g"), "")) || this.is("rejection", rest);
      m.vague = this.is("vagueBefore", m.lead) || this.is("vagueAfter", rest);
      if (!last) return;
      m.follows = numeric(last) && m.lead === gap;
      const oneNumber = (gap === " " && numeric(last) && numeric(m)) || (this.is("range", gap) && (numeric(last) || numeric(m)));
      if (this.is("either", gap) || (!last.denied && oneNumber)) last.vague = m.vague = true;
    });
    return found;
  }

  /** Reports whether the field is a number of people and a mention gives the size of a party, as in "a table for 4". */
  countsParty(f: Field, m: Mention): boolean {
    if (f.type !== "number" || ![f.name, f.about, f.ask].some((text = "") => this.is("headcount", this.words(text).join(" ")))) return false;
    const people = this.cue("partyAfter").exec(m.trail)?.[0];
    if (this.is("partyBefore", m.lead)) return people !== undefined || this.is("filler", this.next(m));
    return people !== undefined && this.onlyFiller(m.trail.slice(people.length));
  }

  /** Reports whether the words right beside a mention name the field, as in "the total is 30". */
  names(f: Field, m: Mention): boolean {
    if (this.countsParty(f, m)) return true;
    const [terms, next] = [`${f.name} ${f.about ?? ""}`, this.next(m)];
    if ((f.type === "number" || f.type === "money") && (this.has(terms, next) || (m.follows && !this.is("filler", next)))) return this.has(terms, next);
    for (const lead = this.words(m.lead); lead.length > 0; lead.pop()) {
      if (` ${lead.join(" ")}`.endsWith(` ${this.words(f.name).join(" ")}`)) return true;
      if (!this.is("filler", lead[lead.length - 1])) return this.has(terms, lead[lead.length - 1]);
    }
    return false;
  }

  /** Returns all that has the shape of the field's value, whether or not it is meant as that. */
  cut(f: Want): Candidate[] {
    if (f.type === "pattern" || f.type === "choice") return this.cutOwn(f);
    const terms = this.words(`${f.name} ${f.about ?? ""} ${f.ask ?? ""}`).join(" ");
    if (f.type === "date") return this.cutDates(f, terms);
    return this.mentions.flatMap((m): Candidate[] => {
      const [text, bare, next] = [m.text.toLowerCase(), m.kind === "number", this.next(m)];
      if ((f.type === "number" || f.type === "money") && (bare || m.kind === f.type)) {
        const reference = /^\d{3,}$/.test(text) && this.is("reference", m.lead);
        const foreign = bare && !this.is("filler", next) && !this.has(terms, next) && !this.countsParty(f, m);
        if ((f.type === "money" && (reference || foreign || text.startsWith("-"))) || (reference && !this.names(f, m))) return [];
        return [{ ...m, bare, value: this.number(text), doubtful: foreign && !this.is("counted", next) }];
      }
      if (f.type === "phone" && (m.kind === "phone" || (bare && allDigits(text)))) {
        const value = this.phone(text);
        return value && !this.is("reference", m.lead) ? [{ ...m, bare, value }] : [];
      }
      return m.kind === f.type ? [{ ...m, value: m.text }] : [];
    });
  }

  /** Cuts by shapes of its own, so that the 3 of "in 3 days" stays a number to other fields. */
  cutDates(want: Want, terms: string): Candidate[] {
    return this.find(this.p.dateShapes).filter((m) => m.kind === "date").map((m) => {
      const [text, context] = [m.text.toLowerCase(), `${m.lead} ${terms}`];
      if (!this.is("dayAlone", text)) return { ...m, value: this.date(text, context) };
      const bare = this.weekday(text) < 0 && !this.is("beforeDay", m.lead); // "the 2nd" may be a pick from a list
      const monthInQuestion = this.is("otherTime", this.lower) || (!isKnown(want) && this.otherTime);
      return { ...m, bare, value: monthInQuestion ? undefined : this.dayAlone(text, context, want.known) };
    });
  }

  /** Returns text as a field's pattern or choices have it. Only a code, with a digit, is recased to fit a pattern. */
  own({ pattern = "", choices = [] }: Field, text: string): string | undefined {
    if (!pattern) return choices.find((choice) => this.tidy(choice).toLowerCase() === text.toLowerCase());
    const whole = regex(`^(?:${pattern.replace(this.cue("anchors", "g"), "")})$`, pattern.startsWith("(?i)") ? "i" : "");
    return (/\d/.test(text) ? [text, text.toUpperCase(), text.toLowerCase()] : [text]).find((form) => whole.test(form));
  }

  /** Reads the whole message as one value of a field. */
  whole(f: Field): string | undefined {
    const { message } = this;
    if (f.type === "phone") return this.phone(message);
    if (f.type === "email") return this.is("email", message) ? message : undefined;
    if (f.type !== "date") return this.own(f, message);
    const [year, month, day] = message.split("-").map(Number);
    return realDay(year, month, day, -1) === message ? message : undefined;
  }

  /** Cuts by a field's own pattern or choices. */
  cutOwn(f: Field): Candidate[] {
    const { pattern = "", choices = [] } = f;
    const escaped = choices.map((choice) => this.tidy(choice).replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")).sort((a, b) => b.length - a.length);
    const source = pattern.replace(this.cue("anchors", "g"), "") || escaped.join("|");
    return this.find([{ kind: "code", pattern: `(?i)${source}` }]).flatMap((m): Candidate[] => {
      const c: Candidate = { ...m, bare: allDigits(m.text), value: this.own(f, m.text) };
      if (!pattern) {
        c.bare ||= this.onlyFiller(m.text);
        c.denied ||= ` ${m.lead}`.endsWith(" no ");
        c.vague ||= this.onlyFiller(m.text) && !this.onlyFiller(m.trail);
      }
      const partOfOther = this.mentions.some((o) => overlap(m, o) && (o.kind === "email" || (c.bare && o.kind !== "number" && o.text[0] !== "#")));
      return c.value === undefined || partOfOther ? [] : [c];
    });
  }

  /** Returns the candidates that the message may mean for a want. */
  fill(want: Want): Candidate[] {
    const all = this.searched ? this.cut(want) : [];
    if (!this.searched || all.length > this.p.maxCandidates) return [];
    if (want.type === "choice" && all.length === 0) {
      const open = (want.asked || (isKnown(want) && this.corrects)) && !this.is("negation", this.lower) && !this.is("evasion", this.lower);
      return open ? (want.choices ?? []).map((text) => ({ kind: "", text, start: 0, end: 0, lead: "", trail: "", value: text, doubtful: true })) : [];
    }
    const retracts = all.some((c) => c.denied && c.value !== undefined && c.value === want.known);
    const unreadable = all.some((c) => !c.denied && c.value === undefined);
    return all
      .filter((c) => !c.denied && !c.vague && c.value !== undefined && (want.type === "pattern" || !this.is("inquiry", c.lead)))
      .map((c) => {
        const named = retracts || this.names(want, c);
        const unclaimed = isKnown(want) && !want.asked && !named && want.type !== "pattern";
        const aside = unclaimed && !this.onlyFiller(`${c.lead.replace(this.cue("correction", "g"), "")} ${c.trail}`);
        return { ...c, named, doubtful: c.doubtful || unreadable || aside };
      })
      .filter((c) => {
        const alone = !c.bare && this.onlyFiller(`${this.message.slice(0, c.start)} ${this.message.slice(c.end)}`);
        return want.asked || c.named || (isKnown(want) ? this.corrects || alone : !c.bare);
      });
  }

  /** Leaves each candidate with the slot that has the strongest claim to it. A tie is for the model. */
  share(slots: Slot[]): Slot[] {
    const claim = (s: Slot, c: Candidate): number => {
      if (s.type === "pattern" && !c.bare) return 3;
      if (c.named) return 2;
      return s.asked && s.candidates.length === 1 && !this.corrects ? 1 : 0;
    };
    return slots.map((slot) => {
      const kept: Candidate[] = [];
      for (const c of slot.candidates) {
        const rivals = slots.filter((s) => s !== slot).flatMap((s) => s.candidates.filter((o) => overlap(c, o)).map((o) => claim(s, o)));
        const lead = claim(slot, c) - Math.max(-1, ...rivals);
        if (lead >= 0 && !kept.some((k) => k.value === c.value)) kept.push({ ...c, doubtful: c.doubtful || lead === 0 });
      }
      return { ...slot, candidates: kept };
    });
  }

  question(slot: Slot): Question {
    const { task, blank, none, noneCriterion, threshold } = this.p.wording;
    const criteria = slot.candidates.map((c): [string, string] => [show(slot, c.value), c.kind ? (c.lead + blank + c.trail).trim() : c.text]);
    const instructions = task.replace("{field}", () => slot.about || this.words(slot.name).join(" "));
    return { id: `value_${slot.name}`, instructions, criteria: [...criteria, [none, noneCriterion]], none, threshold };
  }

  values(slots: Slot[], answers: Answers): Record<string, Value> {
    const picks = slots.flatMap((slot) => {
      const answer = answers[`value_${slot.name}`];
      return slot.candidates.filter((c) => !needsModel(slot) || (answer?.sure && answer.choice === show(slot, c.value))).map((c) => ({ slot, c }));
    });
    const taken = picks.filter(({ slot, c }) => (slot.asked || c.value !== slot.known) && !picks.some((o) => o.slot !== slot && overlap(c, o.c)));
    const values = Object.fromEntries(taken.map(({ slot, c }) => [slot.name, c.value as Value]));
    const open = slots.find((slot) => slot.type === "text" && slot.asked);
    if (open && !taken.some(({ slot }) => isKnown(slot)) && !this.is("evasion", this.lower)) {
      const preamble = this.cue("preamble").exec(this.message);
      values[open.name] = preamble && this.has(open.name, preamble[1].toLowerCase()) ? preamble[2] : this.message;
    }
    return values;
  }

  /** Keeps the digits and a leading plus. */
  phone(text: string): string | undefined {
    const digits = this.words(text.replace("(0)", "")).join("");
    return /^\d{7,15}$/.test(digits) ? (text.startsWith("+") ? "+" : "") + digits : undefined;
  }

  /** Reads digits in either convention, or words. "1.200" fits both conventions, and so has no value. */
  number(text: string): number | undefined {
    const numeral = this.cue("numeral").exec(text)?.[0];
    if (numeral === undefined) return this.numberInWords(text);
    const [point, comma] = [this.is("pointDecimal", numeral), this.is("commaDecimal", numeral)];
    if (point === comma && (!point || numeral.includes("."))) return undefined;
    let n = Number(point ? numeral.replaceAll(",", "") : numeral.replaceAll(".", "").replace(",", "."));
    for (const word of this.words(text)) if (word in this.p.numbers) n = Math.round(n * this.p.numbers[word] * 100) / 100;
    return text.includes("-") ? -n : n;
  }

  /** Refuses a run that is not one number, such as "two fifty". */
  numberInWords(text: string): number | undefined {
    let [total, group, room] = [0, 0, 100]; // the next word must be worth less than room
    for (const word of this.words(text)) {
      const n: number | undefined = this.p.numbers[word];
      if (word === "and" && room < 100) return undefined;
      if (n === undefined) continue;
      if (n >= 1000) [total, group, room] = [total + (group || 1) * n, 0, 100];
      else if (n === 100 || word === "dozen") [group, room] = [(group || 1) * n, 100];
      else if (n >= room) return undefined;
      else [group, room] = [group + n, n >= 20 ? 10 : 0];
    }
    return total + group;
  }

  weekday(text: string): number { return this.p.weekdays.findIndex((name) => text.includes(name)); }
  fromToday(days: number): string { return iso(this.today.getTime() + days * dayMs); }

  /** Reads a day. One with no year is the next such day, or the last if the context is in the past tense. */
  date(text: string, context: string): string | undefined {
    const { today } = this;
    if (text in this.p.days) return this.fromToday(this.p.days[text]);
    const [words, weekday, past] = [this.words(text), this.weekday(text), this.is("past", context)];
    if (this.is("relative", text)) return this.period(text, past);
    const parts = (text.match(/\d+/g) ?? []).map(Number);
    if (parts.length === 0) {
      const [first, ahead] = [words[0], (weekday - today.getUTCDay() + 7) % 7];
      if (first === "next") return ahead === 0 || ahead > (7 - today.getUTCDay()) % 7 ? this.fromToday(ahead || 7) : undefined;
      if (ahead === 0 && first !== "this" && first !== "last") return undefined;
      return this.fromToday(first === "last" || (past && ahead > 0) ? ahead - 7 : ahead);
    }
    let [y, month, d] = [0, 1 + this.p.months.findIndex((name) => words.some((word) => word.startsWith(name))), parts[0]];
    if (parts.length === 1) {
      const ahead = (month - 1 - today.getUTCMonth()) * 100 + d - today.getUTCDate();
      if (!this.is("needsYear", context)) y = today.getUTCFullYear() + wrap(ahead, past);
    } else if (parts.length === 2) y = parts[1];
    else if (parts[0] > 31) [y, month, d] = parts;
    else if (d === parts[1] || Math.max(d, parts[1]) > 12) [y, month, d] = [parts[2], Math.min(d, parts[1]), Math.max(d, parts[1])];
    return realDay(y, month, d, weekday);
  }

  /** Reads "in 3 days" and "two weeks ago". In the past tense, "in 3 days" is how long something took. */
  period(text: string, past: boolean): string | undefined {
    const [, count, unit] = this.cue("period").exec(text) ?? [];
    const [n, ago] = [count === "a" ? 1 : count ? this.number(count) : undefined, text.endsWith(" ago")];
    if (n === undefined || n > this.p.maxPeriod || (past && !ago)) return undefined;
    return this.fromToday(n * (unit === "week" ? 7 : 1) * (ago ? -1 : 1));
  }

  /** Reads "the 15th": in the month of the known date that it corrects, and otherwise as the next or last such day. */
  dayAlone(text: string, context: string, known: unknown): string | undefined {
    const [{ today }, day] = [this, Number(/\d+/.exec(text)?.[0])];
    const ahead = day - today.getUTCDate();
    let month = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + wrap(ahead, this.is("past", context))));
    if (typeof known === "string") {
      month = new Date(known);
      const shift = day - month.getUTCDate();
      const crossesToday = month < today !== new Date(month.getTime() + shift * dayMs) < today;
      if (!(Math.abs(shift) <= this.p.maxShift) || crossesToday) return undefined;
    } else if (this.is("needsYear", context) || ahead === 0) return undefined;
    return realDay(month.getUTCFullYear(), month.getUTCMonth() + 1, day, this.weekday(text));
  }
}
