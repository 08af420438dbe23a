/** worker.ts as one classic script. The build writes it. */
export const WORKER_SCRIPT: string;
