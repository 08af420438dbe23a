import binaryen from "binaryen";

/** On this target a panic prints nothing and traps, so the code that words its message is dead weight. */
const PANICS = /4core9panicking|unwrap_failed|expect_failed|(slice_index|slice_error|len_mismatch)_fail/;

/**
 * The same module, smaller once it is gzipped. It needs the names of the functions, and drops them.
 * `shrinkLevel` runs from 0, which gives up no speed, to 2.
 */
export function shrink(bytes, shrinkLevel) {
  const module = binaryen.readBinary(bytes);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const routine = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.Function.getName(routine))) binaryen.Function.setBody(routine, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(shrinkLevel);
  // Inlining a long function that has one caller saves bytes, but gzip then finds less to match.
  binaryen.setOneCallerInlineMaxSize(shrinkLevel > 0 ? 20 : -1);
  module.optimize();
  // Functions of like name have like code, and gzip sees only 32 kB back.
  module.runPasses(["reorder-functions-by-name", "strip-target-features"]);
  if (!module.validate()) throw new Error("the optimised module is not valid");
  const shrunk = module.emitBinary();
  module.dispose();
  return shrunk;
}
