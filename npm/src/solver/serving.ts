// For the worker of Lanista's own page, which has further jobs. It is no part of the package's interface.
export { jobs } from "./jobs.js";
export { serve } from "./serve.js";
