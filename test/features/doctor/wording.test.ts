import { expect, it } from "vitest";
import { withoutAddresses } from "../../../src/features/doctor/findings/wording.js";

it.each(["ada.lovelace@example.com", "+1 202 555 0123"])("leaves no part of %s where a quotation is cut", (address) => {
  const words = "x ".repeat(96);
  expect(withoutAddresses(`${words}${address}`)).toBe(`${words}(address`);
});
