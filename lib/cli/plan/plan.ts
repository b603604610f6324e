// The first phase of converting several files: reads all of them, and writes nothing.

import path from 'node:path'
import { addErrorContext } from '../errors.ts'
import { SeekableFile } from '../input.ts'
import { getRealPath, readLink } from '../paths.ts'
import { Progress } from '../progress.ts'
import type { Settings } from '../settings.ts'
import { type Entry, type FailedEntry, type SkippedEntry, type WalkOptions, walk } from '../walk.ts'
import {
  type Decision,
  MIN_OVERWRITE_CONFIDENCE,
  canInspect,
  createForcedDecoding,
  decide,
} from './decide.ts'
import { type Inspection, inspect } from './inspect.ts'
import { getLocaleEncodings } from './locale.ts'
import { NamePlan } from './names.ts'
import { type RunPrior, type Subject, decideSubjects } from './run-prior.ts'

export interface Step extends Entry {
  /** Only for a regular file that is not hidden. */
  decision?: Decision
}

export interface Plan {
  /** In preorder. */
  steps: (Step | SkippedEntry | FailedEntry)[]
  /** `undefined` without `--rename`. */
  names: NamePlan | undefined
  totalBytes: number
}

export interface PlanOptions extends WalkOptions {
  renames: boolean
  isInPlace: boolean
}

export function isStep(item: Plan['steps'][number]): item is Step {
  return 'type' in item
}

function createSubject(step: Step, inspection: Inspection, settings: Settings): Subject {
  const { kind, ranking, sample, isHinted } = inspection
  return {
    path: step.path,
    kind,
    ranking,
    sample,
    isHinted,
    decide(prior: RunPrior) {
      const decision = decide(inspection, settings, prior, MIN_OVERWRITE_CONFIDENCE)
      // The first ranking of an ambiguous file is the one that had the most evidence.
      if (decision.type === 'text' || step.decision === undefined) step.decision = decision
      return decision.type === 'text' ? decision.label : undefined
    },
  }
}

/** In place, a file that two operands include is listed once. */
function listEntries(operands: string[], options: PlanOptions): Plan['steps'] {
  const realPaths = new Set<string>()
  return operands.flatMap((operand) => {
    const items = [...walk(operand, options)]
    if (!options.isInPlace || operands.length === 1 || !isStep(items[0])) return items
    if (items[0].type === 'special') return items
    const root = getRealPath(operand)
    return items.filter((item) => {
      const realPath = path.join(root, item.path.slice(operand.length))
      const isListed = realPaths.has(realPath)
      if (isStep(item) && item.type !== 'symlink') realPaths.add(realPath)
      return !isListed
    })
  })
}

export async function createPlan(
  operands: string[],
  settings: Settings,
  options: PlanOptions,
): Promise<Plan> {
  const steps = listEntries(operands, options)
  const totalBytes = steps.reduce(
    (sum, s) => sum + (isStep(s) && s.type === 'file' ? s.size : 0),
    0,
  )
  const progress = new Progress(totalBytes, true, 'planning: ')
  const names = options.renames ? new NamePlan(settings) : undefined
  const subjects: Subject[] = []

  for (const [index, step] of steps.entries()) {
    if (!isStep(step) || step.isHidden) continue
    try {
      if (step.type === 'special') throw new Error('not a regular file')
      names?.add(step.path, path.basename(step.path))
      if (names && step.type === 'symlink') {
        for (const name of readLink(step.path).split('/')) names.add(step.path, name)
      }
      if (step.type !== 'file') continue
      using file = new SeekableFile(step.path, step.size)
      if (canInspect(settings)) {
        subjects.push(createSubject(step, await inspect(file, settings, progress), settings))
      } else {
        step.decision = createForcedDecoding(settings.sourceLabel!)
      }
    } catch (error) {
      steps[index] = { path: step.path, error: addErrorContext(step.path, error) }
    }
    await progress.finishFile(step.size)
  }

  const isUtf8 = settings.target.family === 'utf8'
  decideSubjects(subjects.concat(names?.getSubjects() ?? []), getLocaleEncodings(), isUtf8)
  return { steps, names, totalBytes }
}
