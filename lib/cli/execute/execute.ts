// The second phase of converting several files: carries out the plan, or prints it in a dry run.

import { addErrorContext, getErrorCode } from '../errors.ts'
import { SeekableFile } from '../input.ts'
import { formatRefusal } from '../plan/decide.ts'
import { type Plan, type Step, isStep } from '../plan/plan.ts'
import { Progress } from '../progress.ts'
import type { Settings } from '../settings.ts'
import { convertFile, copyFile } from './convert-file.ts'
import type { Layout } from './layout.ts'
import type { Report } from './report.ts'

export async function executePlan(
  plan: Plan,
  layout: Layout,
  settings: Settings,
  report: Report,
): Promise<void> {
  const progress = new Progress(plan.totalBytes)

  async function copyStep(step: Step): Promise<void> {
    const fileId = await copyFile(step, layout.prepareOutput(step), settings, progress)
    if (fileId !== undefined) layout.recordFile?.(step, fileId)
  }

  async function executeFileStep(step: Step): Promise<void> {
    const { decision } = step
    if (decision === undefined) return copyStep(step)
    if (decision.type === 'ambiguous') {
      return report.add('ambiguous', `${step.path}: ${formatRefusal(decision)}`)
    }
    if (decision.type === 'binary') {
      if (step.parent === undefined) throw new Error(formatRefusal(decision))
      if (layout.copiesFiles) await copyStep(step)
      return report.add(
        'binary',
        `${step.path}: binary, ${layout.copiesFiles ? 'copied' : 'unchanged'}`,
      )
    }
    const destination = layout.prepareOutput(step)
    using file = new SeekableFile(step.path, step.size)
    const result = await convertFile(file, step, decision, destination, settings, progress, true)
    if (result.fileId !== undefined) layout.recordFile?.(step, result.fileId)
    report.replacedCount += result.replacedCount
    await report.add(
      result.isUnchanged ? 'unchanged' : 'converted',
      `${step.path}: ${result.message}`,
    )
    await report.printLines(...result.details)
  }

  async function executeStep(step: Step): Promise<void> {
    await layout.visitName?.(step)
    if (step.type === 'symlink') return layout.visitLink(step)
    await (step.type === 'directory' ? layout.visitDirectory?.(step) : executeFileStep(step))
    if (step.isHidden && !step.parent?.isHidden)
      await report.printLines(`${step.path}: copied (hidden)`)
  }

  for (const step of plan.steps) {
    if ('error' in step) await report.addFailure(step.error)
    else if (!isStep(step)) await report.printLines(`${step.path}: skipped (${step.skipReason})`)
    else {
      try {
        await executeStep(step)
      } catch (error) {
        // The reader of a dry run's output closed the pipe.
        if (getErrorCode(error) === 'EPIPE') throw error
        await report.addFailure(addErrorContext(step.path, error))
      }
      await progress.finishFile(step.type === 'file' ? step.size : 0)
    }
  }
  await layout.finish()
  await report.printSummary()
}
