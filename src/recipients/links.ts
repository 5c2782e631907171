import { createHmac, createSecretKey, type KeyObject, randomBytes } from "node:crypto";
import { DEFAULT_TENANT, type Queryable } from "../db/database.js";
import { sameSecret } from "../providers/callbacks.js";

const SIGNATURE_LENGTH = 22;
const ADDRESS_TAG_BYTES = 6;

const READ_SECRET = "select value from counterfoil.secrets where name = 'links'";

export interface LinkTarget {
  tenant: string;
  /** The brand of the message that carried the link. Left out for the tenant's default one. */
  brand?: string | null;
  recipientId: string;
  /** The category of the message that carried the link. */
  category: string;
  /** Tells which of the recipient's email addresses the link was sent to. Texts and older emails have none. */
  addressTag?: string;
}

/** The start of an address's hash, which is enough to tell one recipient's addresses apart. */
export function addressTagOf(addressHash: Buffer): string {
  return addressHash.toString("base64url", 0, ADDRESS_TAG_BYTES);
}

/** Signed links to a recipient's own pages. They never expire: an old message must still unsubscribe. */
export class Links {
  private constructor(
    private readonly key: KeyObject,
    private readonly publicUrl: string | undefined,
  ) {}

  static async open(db: Queryable, publicUrl: string | undefined): Promise<Links> {
    const [secret] = await db.query<{ value: string }>(READ_SECRET);
    if (!secret) throw new Error("The key that signs links is missing from the table secrets");
    return new Links(createSecretKey(secret.value, "utf8"), publicUrl);
  }

  /** Makes links that look like real ones, but are signed with a key that nobody keeps. */
  forPreview(): Links {
    return new Links(createSecretKey(randomBytes(32)), this.publicUrl);
  }

  /** None without a public URL. */
  for(target: LinkTarget, optional: boolean): { preferences?: string; unsubscribe?: string } {
    if (!this.publicUrl) return {};
    const names = Buffer.from(`${target.category} ${target.recipientId}`).toString("base64url");
    const owner = target.brand ? `${target.tenant} ${target.brand}` : target.tenant;
    // The default tenant's links name no tenant, and so keep the length that texts were written for.
    const encodedOwner = owner === DEFAULT_TENANT ? "" : Buffer.from(owner).toString("base64url");
    const claim = [names, target.addressTag, encodedOwner].join("~").replace(/~+$/, "");
    const token = `${claim}.${this.sign(claim)}`;
    const preferences = `${this.publicUrl}/preferences/${token}`;
    return optional ? { preferences, unsubscribe: `${this.publicUrl}/unsubscribe/${token}` } : { preferences };
  }

  read(token: string): LinkTarget | undefined {
    // A link copied out of a sentence may have brought punctuation along.
    const [, claim = "", signature = ""] = /^([\w~-]*)\.([\w-]*)/.exec(token) ?? [];
    if (!sameSecret(signature, this.sign(claim))) return undefined;
    const [names = "", addressTag, owner = ""] = claim.split("~");
    const [category = "", ...recipientId] = Buffer.from(names, "base64url").toString().split(" ");
    const [tenant, ...brand] = Buffer.from(owner, "base64url").toString().split(" ");
    return {
      tenant: tenant || DEFAULT_TENANT,
      brand: brand.join(" ") || undefined,
      category,
      recipientId: recipientId.join(" "),
      addressTag: addressTag || undefined,
    };
  }

  private sign(claim: string): string {
    return createHmac("sha256", this.key).update(claim).digest("base64url").slice(0, SIGNATURE_LENGTH);
  }
}
