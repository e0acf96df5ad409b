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
  cues: Record<string, string>;
  numbers: Record<string, number>;
  days: Record<string, number>;
  months: string[];
  weekdays: string[];
  wording: { task: string; blank: string; none: string; noneCriterion: string; threshold: number };
  maxLength: number;
  maxCandidates: number;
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
export function read(patterns: Patterns, message: string, _replyTo: string, now: Date | number, wants: Want[]): Reading {
  const reader = new Reader(patterns, message, new Date(now));
  const slots = reader.share(wants.map((want) => ({ ...want, candidates: reader.fill(want) })));
  return { questions: slots.filter(needsModel).map((slot) => reader.question(slot)), values: (answers) => reader.values(slots, answers) };
}

const regex = (source: string, flags = ""): RegExp =>
  new RegExp(source.replace(/^\(\?i\)/, ""), flags + (source.startsWith("(?i)") ? "i" : "") + (source.includes("\\p{") ? "u" : ""));
const allDigits = (text: string): boolean => /^\d*$/.test(text);
const numeric = (m: Mention): boolean => m.kind === "number" || m.kind === "money";
const overlap = (a: Mention, b: Mention): boolean => a.start < b.end && b.start < a.end;
const needsModel = ({ candidates }: Slot): boolean => candidates.length > 1 || candidates.some((c) => c.doubtful);
const isKnown = (want: Want): boolean => want.known !== undefined && want.known !== null;

class Reader {
  readonly p: Patterns;
  readonly now: Date;
  readonly message: string;
  readonly lower: string;
  readonly searched: boolean;
  readonly mentions: Mention[];
  readonly corrects: boolean;

  constructor(patterns: Patterns, message: string, now: Date) {
    this.p = patterns;
    this.now = now;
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

  /** Reports whether the words right beside a mention name the field, as in "the total is 30". */
  names(f: Field, m: Mention): boolean {
    const [terms, next] = [`${f.name} ${f.about ?? ""}`, this.next(m)];
    if ((f.type === "number" || f.type === "money") && (this.has(terms, next) || (m.follows && !this.is("filler", next)))) return this.has(terms, next);
    for (const lead = this.words(m.lead); lead.length > 0; lead.pop()) {
      if (` ${lead.join(" ")}`.endsWith(` ${this.words(f.name).join(" ")}`)) return true;
      if (!this.is("filler", lead[lead.length - 1])) return this.has(terms, lead[lead.length - 1]);
    }
    return false;
  }

  /** Returns all that has the shape of the field's value, whether or not it is meant as that. */
  cut(f: Field): Candidate[] {
    if (f.type === "pattern" || f.type === "choice") return this.cutOwn(f);
    const terms = this.words(`${f.name} ${f.about ?? ""} ${f.ask ?? ""}`).join(" ");
    return this.mentions.flatMap((m): Candidate[] => {
      const [text, bare, next] = [m.text.toLowerCase(), m.kind === "number", this.next(m)];
      if ((f.type === "number" || f.type === "money") && (bare || m.kind === f.type)) {
        const reference = /^\d{3,}$/.test(text) && this.is("reference", m.lead);
        const foreign = bare && !this.is("filler", next) && !this.has(terms, next);
        if ((f.type === "money" && (reference || foreign || text.startsWith("-"))) || (reference && !this.names(f, m))) return [];
        return [{ ...m, bare, value: this.number(text), doubtful: foreign && !this.is("counted", next) }];
      }
      if (f.type === "phone" && (m.kind === "phone" || (bare && allDigits(text)))) {
        const value = text.replace("(0)", "").replace(/[^+\d]/g, "");
        return /^\+?\d{7,15}$/.test(value) && !this.is("reference", m.lead) ? [{ ...m, bare, value }] : [];
      }
      return m.kind === f.type ? [{ ...m, value: f.type === "date" ? this.date(text, `${m.lead} ${terms}`) : m.text }] : [];
    });
  }

  /** Cuts by a field's own pattern or choices. Only a code, with a digit, is recased to fit a pattern. */
  cutOwn({ pattern = "", choices = [] }: Field): Candidate[] {
    const escaped = choices.map((choice) => this.tidy(choice).replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")).sort((a, b) => b.length - a.length);
    const source = pattern.replace(this.cue("anchors", "g"), "") || escaped.join("|");
    return this.find([{ kind: "code", pattern: `(?i)${source}` }]).flatMap((m): Candidate[] => {
      const c: Candidate = { ...m, bare: allDigits(m.text) };
      if (pattern) {
        const forms = /\d/.test(m.text) ? [m.text, m.text.toUpperCase(), m.text.toLowerCase()] : [m.text];
        c.value = forms.find((form) => regex(`^(?:${source})$`, pattern.startsWith("(?i)") ? "i" : "").test(form));
      } else {
        c.value = choices.find((choice) => this.tidy(choice).toLowerCase() === m.text.toLowerCase());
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

  /** Reads a day. One with no year is the next such day, or the last if the context is in the past tense. */
  date(text: string, context: string): string | undefined {
    const [year, thisMonth, today] = [this.now.getUTCFullYear(), this.now.getUTCMonth() + 1, this.now.getUTCDate()];
    const fromToday = (days: number): string => new Date(Date.UTC(year, thisMonth - 1, today + days)).toISOString().slice(0, 10);
    if (text in this.p.days) return fromToday(this.p.days[text]);
    const [words, past] = [this.words(text), this.is("past", context)];
    const parts = (text.match(/\d+/g) ?? []).map(Number);
    const weekday = this.p.weekdays.findIndex((name) => words.includes(name));
    if (parts.length === 0) {
      const [first, ahead] = [words[0], (weekday - this.now.getUTCDay() + 7) % 7];
      if (first === "next") return ahead === 0 || ahead > (7 - this.now.getUTCDay()) % 7 ? fromToday(ahead || 7) : undefined;
      if (ahead === 0 && first !== "this" && first !== "last") return undefined;
      return fromToday(first === "last" || (past && ahead > 0) ? ahead - 7 : ahead);
    }
    let [y, month, d] = [0, 1 + this.p.months.findIndex((name) => words.some((word) => word.startsWith(name))), parts[0]];
    if (parts.length === 1) {
      const ahead = (month - thisMonth) * 100 + d - today;
      if (!this.is("needsYear", context)) y = past ? year - Number(ahead > 0) : year + Number(ahead < 0);
    } else if (parts.length === 2) y = parts[1];
    else if (parts[0] > 31) [y, month, d] = parts;
    else if (d === parts[1] || Math.max(d, parts[1]) > 12) [y, month, d] = [parts[2], Math.min(d, parts[1]), Math.max(d, parts[1])];
    const day = new Date(Date.UTC(y, month - 1, d));
    const real = y >= 1000 && day.getUTCMonth() === month - 1 && day.getUTCDate() === d && (weekday < 0 || day.getUTCDay() === weekday);
    return real ? day.toISOString().slice(0, 10) : undefined;
  }
}
