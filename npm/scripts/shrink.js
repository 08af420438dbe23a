import binaryen from "binaryen";

/** On this target a panic prints nothing and traps, so the code that words its message is dead weight. */
const PANICS = /4core9panicking|unwrap_failed|expect_failed|(slice_index|slice_error|len_mismatch)_fail/;

/** The same module, as fast, and smaller once it is gzipped. It needs the names of the functions, and drops them. */
export function shrink(bytes) {
  const module = binaryen.readBinary(bytes);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const routine = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.Function.getName(routine))) binaryen.Function.setBody(routine, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // A large function with one caller stays apart, for the sake of its short offsets.
  binaryen.setOneCallerInlineMaxSize(20);
  // The first kilobyte is the far end of the stack, so small offsets can go inside loads and stores.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  // Functions of like name have like code, and gzip sees only 32 kB back.
  module.runPasses(["reorder-functions-by-name", "strip-target-features"]);
  if (!module.validate()) throw new Error("the optimised module is not valid");
  const shrunk = module.emitBinary();
  module.dispose();
  return shrunk;
}
