export { checkKind, ruleText, textOf } from "lanista/internal";
