import { GetAccountCommand, type SESv2Client, SESv2ServiceException } from "@aws-sdk/client-sesv2";
import type { Proof } from "../adapter.js";
import { disproved, proved, unproved } from "../proofs.js";

export async function checkAccount(client: SESv2Client): Promise<Proof> {
  try {
    const { SendingEnabled, ProductionAccessEnabled } = await client.send(new GetAccountCommand({}));
    if (!SendingEnabled) return disproved("Sending is turned off for the account in this region");
    if (!ProductionAccessEnabled)
      return disproved("The account is in the sandbox, and sends only to verified addresses");
    return proved("The account may send to anyone in this region");
  } catch (error) {
    if (!(error instanceof SESv2ServiceException)) throw error;
    if (error.name === "AccessDeniedException") {
      return unproved("Without ses:GetAccount, it cannot be seen whether the account is still in the sandbox");
    }
    const isTemporary = error.$fault === "server" || error.$metadata.httpStatusCode === 429;
    return (isTemporary ? unproved : disproved)(`Amazon answered ${error.name}: ${error.message}`);
  }
}
