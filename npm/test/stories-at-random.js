/** Writes small ink stories that use most of the language. One seed always gives the same story. */
export function storyAtRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
  const pick = (...options) => {
    const option = options[below(options.length)];
    return typeof option === "function" ? option() : option;
  };
  const some = (most, make) => Array.from({ length: 1 + below(most) }, make);
  const KNOTS = 4;
  let labels = 0;

  const whole = (depth = 2) =>
    depth === 0
      ? pick("a", "b", "t", () => `${below(19) - 9}`, "2000000000", "TURNS()", `k${below(KNOTS)}`)
      : pick(
          () => whole(0),
          () => `(${whole(depth - 1)} ${pick("+", "-", "*")} ${whole(depth - 1)})`,
          () => `(${whole(depth - 1)} ${pick("/", "%")} ${pick(2, 3, -2, 7)})`,
          () => `${pick("MIN", "MAX")}(${whole(depth - 1)}, ${whole(depth - 1)})`,
          () => `INT(${fraction(depth - 1)})`,
          () => `LIST_COUNT(${list(depth - 1)})`,
          () => `TURNS_SINCE(-> k${below(KNOTS)})`,
          () => `half(${whole(depth - 1)})`,
        );
  const fraction = (depth = 2) =>
    depth === 0
      ? pick("f", "0.1", "0.2", "1.5", "-2.5", "1.05", "FLOAT(3)")
      : pick(
          () => `(${fraction(depth - 1)} ${pick("+", "-", "*")} ${pick(fraction(0), below(5))})`,
          () => `(${fraction(depth - 1)} / ${pick(2, 3, "0.5")})`,
          () => `${pick("FLOOR", "CEILING")}(${fraction(depth - 1)})`,
          () => `POW(${below(4) + 1}, ${below(4) - 1})`,
        );
  const list = (depth = 2) =>
    depth === 0
      ? pick("Kit", "bag", "held", "sword", "épée", "(sword, rope)", "calm")
      : pick(
          () => list(0),
          () => `(${list(depth - 1)} ${pick("+", "-", "-", "^")} ${list(depth - 1)})`,
          () => `(${list(depth - 1)} ${pick("+", "-")} 1)`,
          () => `${pick("LIST_INVERT", "LIST_ALL", "LIST_MAX", "LIST_MIN")}(${list(depth - 1)})`,
          () => `LIST_RANGE(${list(depth - 1)}, 2, ${below(4)})`,
        );
  const words = () => pick("one", "two", "Zoé", "“so”", "世界", "and then");
  const text = () => pick("s", `"${words()}"`, '" "', '"{say0()} {say1()}"', '"{a}"', `(s + "${words()}")`);
  const test = () =>
    pick(
      () => `${whole()} ${pick("<", ">", "==", "!=")} ${whole(1)}`,
      () => `${fraction()} ${pick("<", ">=", "==")} ${fraction(1)}`,
      () => `${list()} ${pick("?", "!?", "==", "<")} ${list(1)}`,
      () => `${text()} == ${text()}`,
      () => `CHOICE_COUNT() < 2`,
    );
  const inline = (calls) =>
    pick(
      words,
      words,
      "<>",
      () => `{${pick(whole, list, "s", () => `${fraction()} + 1`)}}`,
      () => (calls > 0 ? `{say${below(calls)}()}` : words()),
      () => (calls > 0 ? `{say${below(calls)}()}` : words()),
      () => `{${test().replaceAll(/"\{.*?\}"/g, "s")}: ${words()}|${words()}}`,
      () => `{${pick("", "&", "!")}${words()}|${words()}|${words()}}`,
    );
  const line = (calls) => some(3, () => inline(calls)).join(pick(" ", " ", ""));
  const statement = (calls, inFunction) =>
    pick(
      () => line(calls),
      () => line(calls),
      () => `${words()} ${line(calls)} ${words()} # ${words()}`,
      () => `~ ${pick("a", "b")} = ${whole()}`,
      () => `~ f = MIN(MAX(${fraction()}, -99.5), 99.5)`,
      () => `~ s = ${inFunction ? `"${words()}"` : text()}`,
      () => `~ ${pick("Kit", "bag", "held")} ${pick("=", "+=", "-=", "-=")} ${list(1)}`,
      () => `~ raise(${pick("a", "b")})`,
      () => `~ ${pick("drop", "drop", "borrow")}(${pick("Kit", "bag", "held")})`,
      () => (calls > 0 ? `~ say${below(calls)}()` : "~ a++"),
      () => `{${whole(1)} > 0:\n${line(calls)}\n- else:\n~ b--\n}`,
      () => `{${whole(1)}:\n- 0: ${words()}\n- 1: ${words()}\n- else: ${line(calls)}\n}`,
    );
  const block = (calls = 3, inFunction = false) => some(3, () => statement(calls, inFunction)).join("\n");
  // The declaration of `t` may be passed over, which is a warning.
  const temporaries = () => `~ temp held = ${pick("Kit", "bag", "()")}\n{a > ${below(4)}:\n~ temp t = ${below(9)}\n}`;
  const onward = () => pick(`-> k${below(KNOTS)}`, `-> k${below(KNOTS)}`, `-> k${below(KNOTS)}.more`);
  const choice = (marks) => {
    const label = pick("", `(c${labels++}) `);
    const shown = pick(`[${words()}]`, `${words()} [${words()}] ${words()}`, `[{say0()} {a} ${words()} # tag]`);
    return `${marks} ${label}${pick("", "", `{${whole(1)} > 0} `)}${shown}\n${block()}`;
  };
  const weave = () => {
    const gather = `g${labels++}`;
    const choices = some(3, () => choice(pick("*", "+"))).join("\n");
    return `- (${gather}) {${gather}}\n${pick("", "<- aside")}\n${choices}\n+ ->\n+ [On]\n- ${line(3)}\n{${gather} % 3 == 1: -> ${gather}}`;
  };
  const knot = (_, number) =>
    [
      `=== k${number} ===\n${temporaries()}\n${block()}\n${pick("", "-> detour ->")}\n${weave()}\n${pick("-> more", onward)}`,
      `= more\n${temporaries()}\n{more} {k${number}} ${line(3)}\n${weave()}\n${pick(onward, onward, "<- aside\n-> END")}`,
    ].join("\n");
  const says = [0, 1, 2].map((calls) => `=== function say${calls}() ===\n${temporaries()}\n${block(calls, true)}`);

  return `LIST Kit = (sword), épée, rope
LIST Mood = calm = 7, cross
VAR a = ${below(9) - 4}
VAR b = ${below(9) - 4}
VAR f = 0.5
VAR s = "${words()}"
VAR bag = ()
-> k0
${Array.from({ length: KNOTS }, knot).join("\n")}
=== detour ===
${temporaries()}
${block()}
${pick("", () => `+ [Back]\n- ${line(3)}`)}
->->
=== aside ===
${temporaries()}
+ [Aside] {LIST_INVERT(held)} ${line(3)}
${onward()}
${says.join("\n")}
=== function half(number) ===
~ return number / 2
=== function raise(ref number) ===
~ number++
=== function drop(ref items) ===
~ items -= LIST_MIN(items)
=== function borrow(ref items) ===
~ items += cross
~ items -= cross
`;
}
