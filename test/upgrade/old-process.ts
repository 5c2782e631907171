// The statements by which a process of version 0.1.0 writes, cut to fewer columns. They name no task, so one that is
// let through harms nothing.

const HEARTBEAT = `
  insert into counterfoil.workers
  values ('old', '{dispatch}', counterfoil.now(), counterfoil.now(), counterfoil.now() + 15000 * interval '1 millisecond')
  on conflict (id) do update set seen_at = excluded.seen_at, alive_until = excluded.alive_until`;

const TASK_WRITES = {
  expansion: `
    insert into counterfoil.task_states (id, version, channel, lane, state, reason, met_objective, attempts)
    select 0, 1, 'email', 'bulk', 'queued', 'queued', false, '[]' where false`,
  transition: "update counterfoil.task_states s set version = 2, state = 'in_flight', attempts = '[]' where s.id = 0",
  renewal: `
    update counterfoil.task_states s set next_at = counterfoil.now() where s.id = 0 and s.attempts -> -1 ->> 0 = ''`,
  erasure: `
    with words as (update counterfoil.history set detail = null where task_id = 0 and detail is not null)
    update counterfoil.tasks set address = null, payload = null where id = 0`,
  purge: `
    with history as (delete from counterfoil.history where task_id = 0) delete from counterfoil.tasks where id = 0`,
};

const CLAIM_JOB =
  "insert into counterfoil.duties values ('retention', 'old', counterfoil.now()) on conflict do nothing";

const TOLD_TO_UPGRADE = /^The database is newer than this version of Counterfoil.* Upgrade Counterfoil\.$/;

/**
 * What is wrong with how the database treats an old process. Until the tasks have their new form, every write to them is
 * told why it is refused. After that, its heartbeat still is.
 */
export async function oldProcessFailures(client, { hasNewForm }) {
  const failures = [];
  for (const [name, sql] of Object.entries({ heartbeat: HEARTBEAT, ...TASK_WRITES, claim: CLAIM_JOB })) {
    const error = await client.query(sql).then(
      () => undefined,
      (thrown) => thrown,
    );
    const mustSayWhy = name === "heartbeat" || (name in TASK_WRITES && !hasNewForm);
    if (!error) failures.push(`an old process's ${name} was let through`);
    else if (mustSayWhy && !TOLD_TO_UPGRADE.test(error.message)) failures.push(`an old ${name} got: ${error.message}`);
  }
  return failures;
}
