// The package's own worker. The build bundles it into the text in worker-script.js.
import { jobs } from "./jobs.js";
import { serve } from "./serve.js";

serve(jobs);
