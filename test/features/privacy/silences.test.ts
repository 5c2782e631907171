import { expect, it } from "vitest";
import { openShop } from "../../support/shop.js";

it("lets only the default tenant's erasures change the installation's silences", async () => {
  const shop = await openShop({ sms: false });
  await shop.client.tenants.put("acme");
  await shop.client.alerts.silence({ duration: "1h", reason: "Ask Grace Hopper" });
  const reasonAfterErasingIn = async (tenant) => {
    const { recipients } = shop.client.forTenant(tenant);
    await recipients.put("cus_1", { name: "Grace Hopper", email: "grace@example.com" });
    await recipients.erase("cus_1");
    return (await shop.db.query("select reason from counterfoil.alert_silences"))[0].reason;
  };
  expect(await reasonAfterErasingIn("acme")).toBe("Ask Grace Hopper");
  expect(await reasonAfterErasingIn("default")).toBe("Ask [erased]");
});
