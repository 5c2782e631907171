import { expect, test } from "vitest";
import { openAudience, openRecipients } from "../../../src/features/imports/people.js";
import { openSuppressions } from "../../../src/features/imports/suppressions.js";
import { example, reader } from "./support.js";

const recipients = reader(openRecipients);
const audience = reader(openAudience);
const suppressions = reader(openSuppressions);

test("the recipients sample", async () => {
  const { records, problems } = await recipients(example("recipients.csv"));
  expect(problems).toEqual({});
  expect(records[0]).toStrictEqual({
    id: "cus_42",
    name: "Zoë Müller",
    email: "zoe@example.com",
    phone: "+447123456700",
    locale: "de",
    timeZone: "Europe/Berlin",
    optIn: ["sms"],
  });
  expect(records.map(({ optOut }) => optOut)).toEqual([undefined, undefined, ["email"]]);
});

test("JSON Lines in the API's shape keep their types", async () => {
  const person = {
    id: "c1",
    email: "a@example.com",
    optIn: ["email", "sms"],
    data: { seats: 3, tags: ["a"], plan: { pro: true } },
  };
  expect((await recipients(JSON.stringify(person))).records).toEqual([person]);
});

test("with no id column the address is the id, and the report says so", async () => {
  const { records, notes } = await recipients("First name,Last name,E-mail,Mobile\nAda,Null,ADA@example.com,NULL");
  expect(records).toEqual([{ id: "ada@example.com", name: "Ada Null", email: "ada@example.com" }]);
  expect(notes).toEqual([expect.stringContaining("address is its id")]);
});

test.each([
  ["Phone", "07123 456700", "pass --region"],
  ["Email", "a@example.com; b@example.com", "give one address"],
  ["Name", "#REF!", "spreadsheet's error"],
  ["Name", "A\0", "NUL"],
  ["Name", "a".repeat(501), "longer than 500"],
  ["Language", "German", "not a language tag"],
  ["Time zone", "Mars/Olympus", "not a time zone"],
  ["SMS opt-in", "maybe", "neither yes nor no"],
  ["Opt-in", "yes", "does not say which channel"],
  ["data.__proto__.admin", "1", "__proto__"],
  ["data.essay", "é".repeat(9000), "16 KB"],
])("a bad %s is refused by row (%#)", async (header, value, problem) => {
  const { records, problems } = await recipients(`id,${header}\n1,${value}\n2,`);
  expect({ records, problems }).toEqual({ records: [{ id: "2" }], problems: { 2: expect.stringContaining(problem) } });
});

test("a column about opting out is never passed over", async () => {
  const file = "id,Unsubscribed\n1,yes\n2,no";
  await expect(recipients(file)).rejects.toThrow('"Unsubscribed" may say who must not be written to');
  await expect(audience(file)).rejects.toThrow("Load opt-outs first");
  expect((await recipients(file, { map: ["Unsubscribed=emailOptOut", "Unsubscribed=smsOptOut"] })).records).toEqual([
    { id: "1", optOut: ["email", "sms"] },
    { id: "2" },
  ]);
  expect((await audience(file, { ignore: ["unsubscribed"] })).records).toEqual([{ id: "1" }, { id: "2" }]);
});

test("a data column whose case may have changed is asked about", async () => {
  expect((await audience(example("audience.csv"))).records[1].data).toEqual({ plan: "Team" });
  await expect(audience("ID,DATA.PLAN\n1,Pro")).rejects.toThrow('--map "DATA.PLAN=data.plan"');
});

test("the suppressions sample", async () => {
  expect((await suppressions(example("suppressions.csv"))).records).toEqual([
    { channel: "email", address: "gone@example.com", reason: "hard_bounce", note: "Mailbox closed" },
    { channel: "email", address: "angry@example.com", reason: "complaint" },
    { channel: "sms", address: "+447123456701", reason: "opted_out", note: "Replied STOP, then phoned" },
  ]);
});

test("each address in a row is suppressed by itself, on the channel that the row names", async () => {
  const { records, problems } = await suppressions(
    "Email,Phone,Channel,Reason\na@example.com,12,,550 no such user\nb@example.com,+12025550123,SMS,\nc@example.com,,sms,\nd@example.com,,,Soft bounce",
    { reason: "hard_bounce", region: "US" },
  );
  expect(records).toEqual([
    { channel: "email", address: "a@example.com", reason: "hard_bounce", note: "550 no such user" },
    { channel: "sms", address: "+12025550123", reason: "hard_bounce" },
  ]);
  expect(problems).toEqual({
    2: expect.stringContaining("Phone: the phone number"),
    4: "has no address for its channel",
    5: expect.stringContaining("is temporary"),
  });
});
