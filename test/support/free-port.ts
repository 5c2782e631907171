// A port is only probed, and its server starts a second or two later. So that no other test takes it meanwhile, each
// of vitest's workers counts through a range of its own.
import { randomInt } from "node:crypto";
import { freePort as firstFree } from "../../src/rehearsal/free-port.js";

const RANGE = 2_500;
const first = 10_100 + (Number(process.env.VITEST_POOL_ID ?? 0) % 9) * RANGE;
let offset = randomInt(RANGE);

export const freePort = () => firstFree(() => first + (offset++ % RANGE));
