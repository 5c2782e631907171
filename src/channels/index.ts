import type { Channel } from "../providers/adapter.js";
import type { ChannelRules } from "./channel.js";
import { email } from "./email/index.js";
import { sms } from "./sms/index.js";

export const CHANNEL_RULES: Record<Channel, ChannelRules> = { email, sms };
