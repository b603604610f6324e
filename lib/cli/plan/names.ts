// Decides the UTF-8 form of each file name that is in a legacy encoding.

import { isAscii } from 'node:buffer'
import { getEncoding } from '../../charset/encodings.ts'
import { type RankedEncoding, decode, rankEncodings } from '../../index.ts'
import { encodePath } from '../paths.ts'
import type { Settings } from '../settings.ts'
import { MIN_OVERWRITE_CONFIDENCE, formatRefusal } from './decide.ts'
import { extractSample, getCandidates, hasHints } from './inspect.ts'
import type { Evidence } from './readings.ts'
import type { RunPrior, Subject } from './run-prior.ts'

export type NameDecision = { newName: string; label: string } | { problem: string }

/** A well-formed name is never changed if the detector has this confidence in UTF-8. */
const MIN_UTF8_CONFIDENCE = 0.1
const UTF8_RANKING: RankedEncoding[] = [{ encoding: 'utf-8', confidence: 1 }]

/** Equal names get one decision, so that a symbolic link's target stays equal to its file's name. */
export class NamePlan {
  readonly #settings: Settings
  readonly #evidence = new Map<string, Evidence>()
  readonly #decisions = new Map<string, NameDecision>()

  constructor(settings: Settings) {
    this.#settings = settings
  }

  /** `name` was found at `filePath`. */
  add(filePath: string, name: string): void {
    const bytes = encodePath(name)
    if (isAscii(bytes)) return
    const item = this.#evidence.getOrInsertComputed(name, () => {
      const ranking = this.#rank(name)
      const kind = ranking === UTF8_RANKING ? 'utf-8' : 'legacy'
      const isHinted = hasHints(this.#settings)
      return { path: filePath, kind, ranking, sample: extractSample(bytes), isHinted }
    })
    if (filePath < item.path) item.path = filePath
  }

  /** Returns `UTF8_RANKING` for a well-formed name, unless its own bytes make UTF-8 unlikely. */
  #rank(name: string): RankedEncoding[] {
    const { hints, sourceLabel } = this.#settings
    const candidates = getCandidates({ hints, sourceLabel, target: getEncoding('utf-8') })
    const ranking = rankEncodings(encodePath(name), { ...hints, candidates })
    const isLegacy =
      ranking.length > 0 &&
      ranking.every(
        ({ encoding, confidence }) =>
          getEncoding(encoding).isLegacy || confidence < MIN_UTF8_CONFIDENCE,
      )
    return name.isWellFormed() && !isLegacy ? UTF8_RANKING : ranking
  }

  getSubjects(): Subject[] {
    return Array.from(this.#evidence, ([name, item]) => ({
      ...item,
      decide: (prior) => {
        if (item.kind === 'utf-8') return 'utf-8'
        const decision = this.#decide(name, item, prior)
        this.#decisions.set(name, decision)
        return 'label' in decision ? decision.label : undefined
      },
    }))
  }

  #decide(name: string, item: Evidence, prior: RunPrior): NameDecision {
    // Even `-f` is checked against a name that may be UTF-8.
    let label = name.isWellFormed() ? undefined : this.#settings.sourceLabel
    if (label === undefined) {
      const ranking = prior.reweight(item)
      if (ranking.length === 0) return { problem: 'is not text' }
      if (ranking[0].confidence < MIN_OVERWRITE_CONFIDENCE) {
        return { problem: formatRefusal({ type: 'ambiguous', ranking }) }
      }
      label = ranking[0].encoding
    }
    if (name.isWellFormed() && !item.isHinted && !prior.hasLegacyText) {
      return { problem: `is valid UTF-8, but could be ${label}; if it is, pass -f ${label}` }
    }
    const newName = decode(encodePath(name), label)
    // A name cannot be UTF-16 or EBCDIC, in which `/` has another code.
    const isValid = getEncoding(label).isAsciiCompatible && !/[\ufffd/]/.test(newName)
    if (!isValid) return { problem: `is not valid ${label}` }
    if (this.#rank(newName) === UTF8_RANKING) return { newName, label }
    return { problem: `would be ${newName}, which a second run could take for a legacy name` }
  }

  /** Returns `undefined` for a name that is UTF-8 already. */
  getDecision(name: string): NameDecision | undefined {
    return this.#decisions.get(name)
  }

  /** Converts each component of a symbolic link's target. */
  convertPath(target: string): string {
    const convertName = (name: string): string => {
      const decision = this.getDecision(name)
      return decision && 'newName' in decision ? decision.newName : name
    }
    return target.split('/').map(convertName).join('/')
  }
}
