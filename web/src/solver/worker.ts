import { init } from "lanista";
import { explain } from "../shell/explain.ts";
import { jobs, type Order, type Report } from "./jobs.ts";

const report = (message: Report) => postMessage(message);

addEventListener("message", async ({ data: { engine, job, input } }: MessageEvent<Order>) => {
  try {
    await init(engine);
    report({ output: await jobs[job](input as never, (progress) => report({ progress })) });
  } catch (error) {
    report({ failure: explain(error) });
  }
});
