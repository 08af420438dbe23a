import { serve } from "lanista/internal/worker";
import { explain } from "../shell/explain.ts";
import { jobs } from "./jobs.ts";

serve(jobs, explain);
