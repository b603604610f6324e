// The `convert` command: validates its operands, and selects where the output goes.

import fs from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { addErrorContext, createUsageError } from '../errors.ts'
import { convertOne } from '../execute/convert-one.ts'
import { executePlan } from '../execute/execute.ts'
import { InPlaceLayout } from '../execute/in-place.ts'
import { OutputTreeLayout } from '../execute/output-tree.ts'
import { Report } from '../execute/report.ts'
import type { Options } from '../options.ts'
import { STANDARD_STREAM, getDisplayName, getFileId, getStats, toNativePath } from '../paths.ts'
import { createPlan } from '../plan/plan.ts'
import { type Settings, parseSettings } from '../settings.ts'
import { showStatus } from '../terminal.ts'

const TREE_OPTIONS = '--out-dir DIR or --in-place'

function findFileId(filePath: string | undefined): bigint | undefined {
  const exists = filePath !== undefined && fs.existsSync(toNativePath(filePath))
  return exists ? getFileId(getStats(filePath)) : undefined
}

async function convertTrees(
  operands: string[],
  settings: Settings,
  options: Options,
): Promise<void> {
  const { 'out-dir': root, ext: extensions } = options
  const { isDryRun } = settings
  const outputDirectoryId = findFileId(root)
  // On a second run, `*` also matches the output directory.
  const isOutputDirectory = (operand: string): boolean =>
    operand === root ||
    (outputDirectoryId !== undefined && findFileId(operand) === outputDirectoryId)
  const sources = operands.filter((operand) => operands.length === 1 || !isOutputDirectory(operand))
  const isFiltered = extensions !== undefined
  const plan = await createPlan(sources, settings, {
    extensions,
    outputDirectoryId,
    includesHidden: root !== undefined && !isFiltered,
    isInPlace: root === undefined,
    renames: options.rename === true,
  })
  const report = new Report(isDryRun)
  const hasOneOperand = sources.length === 1
  const layout =
    root === undefined
      ? new InPlaceLayout(plan, report, isDryRun)
      : new OutputTreeLayout(plan, report, { root, hasOneOperand, isFiltered, isDryRun })
  await executePlan(plan, layout, settings, report)
}

/** Returns whether the operands are converted as trees. */
function validateOperands(operands: string[], options: Options): boolean {
  const destinationOptions = ['output', 'out-dir', 'in-place'] as const
  const [name, otherName] = destinationOptions.filter((option) => options[option] !== undefined)
  if (otherName) throw createUsageError(`--${name} and --${otherName} cannot be combined`)
  if (name && options[name] === '') throw createUsageError(`--${name} requires a path`)
  if (name === 'out-dir' || name === 'in-place') {
    if (operands.length > 0 && !operands.includes(STANDARD_STREAM)) return true
    throw createUsageError(`--${name} requires files or directories, not standard input`)
  }
  if (operands.length > 1) throw createUsageError(`Several files require ${TREE_OPTIONS}`)
  const treeOption = (['ext', 'rename'] as const).find((option) => options[option] !== undefined)
  if (treeOption) throw createUsageError(`--${treeOption} requires ${TREE_OPTIONS}`)
  return false
}

export async function runConvert(operands: string[], options: Options): Promise<void> {
  const settings = parseSettings(options)
  const [firstOperand = STANDARD_STREAM] = operands
  // A dry run without a destination previews `--in-place`.
  const hasDestination = options.output ?? options['out-dir']
  const isPreview =
    settings.isDryRun && hasDestination === undefined && firstOperand !== STANDARD_STREAM
  const isTree = validateOperands(operands, isPreview ? { ...options, 'in-place': true } : options)
  try {
    if (isTree) await convertTrees(operands, settings, options)
    else await convertOne(firstOperand, options.output ?? STANDARD_STREAM, settings)
  } catch (error) {
    throw addErrorContext(getDisplayName(firstOperand), error)
  } finally {
    showStatus('')
    // Lets the handler run for a signal that arrived after the last yield.
    await setImmediate()
  }
}
