// Times the contenders of one case, interleaved.

import assert from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import { type CallCase, type Contender, getTitle } from './case.ts'

export interface KindResult {
  kind: string
  /** The fastest peer. */
  peer: string
  ratio: number
  /** Nanoseconds for each input, by contender. */
  times: Record<string, number>
}

export interface Measurement {
  /** Nanoseconds for each input. */
  time: number
  peerTime: number
  peer: string
  kinds: KindResult[]
}

type Timer = (passCount: number) => Promise<number>

const MIN_ROUNDS = 8
const MAX_ROUNDS = 40
const ROUND_NS = 8e6

export function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2
}

const getGeometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)

/** Runs the contenders in turn `roundCount` times, and returns the median value of each. */
export function measureInterleaved(roundCount: number, contenders: (() => number)[]): number[] {
  const rounds = Array.from({ length: roundCount }, () => contenders.map((run) => run()))
  return contenders.map((_, index) => getMedian(rounds.map((round) => round[index])))
}

/**
 * Compiles a loop for one contender, so that no call site is shared. The loop reads a character of
 * each string, which flattens a rope, and stores each object, which defeats escape analysis.
 */
async function createTimer(run: Contender, inputs: unknown[]): Promise<Timer> {
  const firstResult = run(inputs[0])
  const loop = new Function(`return async (run, inputs, passCount, sink) => {
    let sum = ${Math.random()}
    for (let pass = 0; pass < passCount; pass++) {
      for (let index = 0; index < inputs.length; index++) {
        const result = ${firstResult instanceof Promise ? 'await' : ''} run(inputs[index])
        if (typeof result === 'string') sum += result.charCodeAt(result.length >> 1) | 0
        else sink.result = result
      }
    }
    return sum
  }`)()
  await firstResult
  return async (passCount) => {
    const start = process.hrtime.bigint()
    await loop(run, inputs, passCount, { result: undefined })
    return Number(process.hrtime.bigint() - start)
  }
}

/** Returns the number of passes that fill a round. */
async function calibrate(timer: Timer): Promise<number> {
  let passCount = 1
  while ((await timer(passCount)) < ROUND_NS || (await timer(passCount)) < ROUND_NS) passCount *= 2
  return passCount
}

/** Calls a contender on every kind of input, so that V8 optimizes it for all of them. */
export async function warmUp(
  run: Contender,
  inputsByKind: Record<string, unknown[]>,
): Promise<void> {
  for (const inputs of Object.values(inputsByKind)) {
    const deadline = performance.now() + ROUND_NS / 1e6
    for (let index = 0; performance.now() < deadline; index++)
      await run(inputs[index % inputs.length])
  }
}

/** Returns the ratio in each round. A change in the machine's speed then affects both of its times. */
const getRatios = (samples: number[], peerSamples: number[]): number[] =>
  samples.map((time, round) => peerSamples[round] / time)

/** Whether the ratio to the fastest peer is known to about 3%, or is too large for that to matter. */
function hasConverged([samples, ...peerSamples]: number[][]): boolean {
  const [fastest] = peerSamples.toSorted((a, b) => getMedian(a) - getMedian(b))
  const ratios = getRatios(samples, fastest)
  const ratio = getMedian(ratios)
  const deviation = getMedian(ratios.map((value) => Math.abs(value / ratio - 1)))
  return ratio > 20 || (2 * deviation) / Math.sqrt(ratios.length) < 0.03
}

/** Returns nanoseconds for one input: the first contender's median, times each one's median ratio. */
async function timeContenders(contenders: Contender[], inputs: unknown[]): Promise<number[]> {
  const entries = []
  for (const run of contenders) {
    const timer = await createTimer(run, inputs)
    entries.push({ timer, passCount: await calibrate(timer), samples: [] as number[] })
  }
  const allSamples = entries.map(({ samples }) => samples)
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const isEven = round % 2 === 0
    if (round >= MIN_ROUNDS && isEven && hasConverged(allSamples)) break
    // A contender pays for some of its predecessor's garbage, so the order alternates.
    for (const { timer, passCount, samples } of isEven ? entries.toReversed() : entries) {
      samples.push((await timer(passCount)) / passCount / inputs.length)
    }
  }
  const [own] = allSamples
  return allSamples.map((samples) => getMedian(own) * getMedian(getRatios(own, samples)))
}

/** Returns the names of the peers to time, after comparing their results with bianma's. */
async function selectPeers(item: CallCase, inputs: unknown[]): Promise<string[]> {
  const { run, peers, normalize = (result) => result, onMismatch = 'fail' } = item
  if (onMismatch === 'ignore') return Object.keys(peers)
  const names = []
  for (const [name, peer] of Object.entries(peers)) {
    let matches = true
    for (const input of inputs) {
      matches &&= isDeepStrictEqual(normalize(await run(input)), normalize(await peer(input)))
    }
    assert.ok(
      matches || onMismatch === 'exclude',
      `${getTitle(item)}: the result of ${name} differs`,
    )
    if (matches) names.push(name)
  }
  assert.ok(names.length > 0, `${getTitle(item)}: the result of every peer differs`)
  return names
}

export async function measureCalls(
  item: CallCase,
  inputsByKind: Record<string, unknown[]>,
): Promise<Measurement> {
  const kinds: KindResult[] = []
  for (const [kind, inputs] of Object.entries(inputsByKind)) {
    const names = await selectPeers(item, inputs)
    const contenders = [item.run, ...names.map((name) => item.peers[name])]
    const [time, ...peerTimes] = await timeContenders(contenders, inputs)
    const peerTime = Math.min(...peerTimes)
    kinds.push({
      kind,
      peer: names[peerTimes.indexOf(peerTime)],
      ratio: peerTime / time,
      times: {
        bianma: time,
        ...Object.fromEntries(names.map((name, index) => [name, peerTimes[index]])),
      },
    })
  }
  return {
    time: getGeometricMean(kinds.map(({ times }) => times.bianma)),
    peerTime: getGeometricMean(kinds.map(({ times, peer }) => times[peer])),
    peer: [...new Set(kinds.map(({ peer }) => peer))].join(', '),
    kinds,
  }
}
