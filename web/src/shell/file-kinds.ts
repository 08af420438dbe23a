export { checkKind, compiledText, ruleText, textOf } from "lanista/internal";
