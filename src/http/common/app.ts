import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Caller } from "../../features/keys/keys.js";
import type { Scope } from "../../features/keys/schema.js";
import type { Services } from "../../services.js";

export const MEGABYTE = 1024 * 1024;

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export type Routes = (app: App, services: Services) => void;

declare module "fastify" {
  interface FastifyContextConfig {
    /** The scopes that may call the route, beside `admin`; `support` may also `read`. Every route must say. */
    access?: "public" | readonly Scope[];
    /**
     * The route works on one tenant's data, which it reaches through `request.services`. With `or_all` it also takes
     * the tenant `*`. Any other route belongs to the whole installation.
     */
    perTenant?: true | "or_all";
    /** A browser downloads it by a plain link, which can send no header. So `?tenant=` may name the tenant instead. */
    isDownload?: boolean;
    /** The body is a list or an event whose parts are judged one by one, so it is not refused as a whole. */
    checksOwnBody?: boolean;
  }

  interface FastifyRequest {
    /** Set on every route that is not public. */
    caller: Caller;
    /** The tenant that the request works for. On a route of the whole installation it is `*`. */
    tenant: string;
    /** The tenant that the header or a bound key chose. Undefined when the request fell back to the default tenant. */
    namedTenant: string | undefined;
    /** The services, with the database seen as that tenant. */
    readonly services: Services;
  }
}
