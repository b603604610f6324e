// What a file of bench/cases exports: `createCases(context: Context): Case[]`.

// oxlint-disable-next-line typescript/no-explicit-any -- a list of cases mixes input types
export type Contender = (input: any) => any

export interface Context {
  /** Has a directory of pages for each encoding. Without it, `loadPages` generates samples. */
  pagesDirectory: string | undefined
}

interface CaseBase {
  section: string
  /** The row's title is `name, size`. */
  name: string
  size?: string | undefined
  /** The minimum ratio of the fastest peer's time to bianma's. */
  target?: number | undefined
  /** Excludes the row from the default run, as does the absence of a `target`. */
  isExtended?: boolean | undefined
}

/** A function that is timed against its peers in the benchmark's process. */
export interface CallCase extends CaseBase {
  /** Returns a list of inputs for each kind. The row's ratio is the geometric mean over the kinds. */
  createInputs(): Record<string, unknown[]>
  /** bianma's implementation. It may be asynchronous, and so may a peer. */
  run: Contender
  peers: Record<string, Contender>
  /** Maps a result to the value that is compared. */
  normalize?: Contender | undefined
  /** What to do with a peer whose result differs. `ignore` is for heuristics. Default: `fail`. */
  onMismatch?: 'fail' | 'exclude' | 'ignore' | undefined
}

/** A measurement that needs child processes. */
export interface ProcessCase extends CaseBase {
  peer: string
  unit: 'ms' | 'MB'
  /** Returns bianma's value, then the peer's. */
  measure(temporaryDirectory: string): number[]
}

export type Case = CallCase | ProcessCase

export const getTitle = ({ name, size }: Case): string => (size ? `${name}, ${size}` : name)

export const isDefaultCase = (item: Case): boolean => item.target !== undefined && !item.isExtended
