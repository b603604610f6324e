// The command line's entry: dispatch, errors and exit statuses.

import packageJson from '../../package.json' with { type: 'json' }
import { runConvert } from './commands/convert.ts'
import { runDetect, runList } from './commands/detect.ts'
import { runDecode, runEncode, runInspect, runRepair } from './commands/text.ts'
import { createUsageError, getErrorCode } from './errors.ts'
import { HELP } from './help.ts'
import { type Options, parseArguments } from './options.ts'
import { restoreRawArguments } from './paths.ts'
import { printMessage, printOutput } from './terminal.ts'

interface Command {
  /** The names of its options, separated by spaces. */
  options: string
  maxOperands: number
  run(operands: string[], options: Options): Promise<void>
}

const COMMANDS: Record<string, Command> = {
  convert: {
    options:
      'from to bom replace output out-dir in-place ext dry-run language candidates ' +
      'keep-declarations rename repair decoded-as',
    maxOperands: Infinity,
    run: runConvert,
  },
  detect: { options: 'json ext language candidates', maxOperands: Infinity, run: runDetect },
  repair: { options: 'language candidates decoded-as', maxOperands: 1, run: runRepair },
  encode: { options: 'dialect charset', maxOperands: 1, run: runEncode },
  decode: { options: 'dialect charset replace', maxOperands: 1, run: runDecode },
  inspect: { options: '', maxOperands: 1, run: runInspect },
  list: { options: '', maxOperands: 0, run: runList },
}

const USAGE_ERROR_CODES = /^ERR_(USAGE|PARSE_ARGS_|UNKNOWN_ENCODING|INVALID_ARG_VALUE)/

async function runCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(restoreRawArguments(args))
  if (values.help) return printOutput(HELP)
  if (values.version) return printOutput(`${packageJson.version}\n`)
  const [name, ...operands] = positionals
  if (!Object.hasOwn(COMMANDS, name)) {
    const problem = name === undefined ? 'No command given' : `Unknown command '${name}'`
    throw createUsageError(`${problem}; the commands are ${Object.keys(COMMANDS).join(', ')}`)
  }
  const command = COMMANDS[name]
  const knownOptions = command.options.split(' ')
  const unknownOption = Object.keys(values).find((option) => !knownOptions.includes(option))
  if (unknownOption) throw createUsageError(`${name} has no option --${unknownOption}`)
  if (operands.length > command.maxOperands) {
    const limit = command.maxOperands ? 'one argument; quote one that contains spaces' : 'none'
    throw createUsageError(`Too many arguments: ${name} accepts ${limit}`)
  }
  await command.run(operands, values)
}

async function reportError(error: Error): Promise<void> {
  const code = getErrorCode(error)
  // The reader closed the pipe, as `| head` does.
  if (code === 'EPIPE') return
  const isUsageError = USAGE_ERROR_CODES.test(code)
  process.exitCode = isUsageError ? 2 : 1
  const message = `bianma: ${error.message}`
  // A line break in a file's name is escaped.
  for (const line of 'subject' in error ? [message] : message.split('\n')) await printMessage(line)
  if (isUsageError) await printMessage("Try 'bianma --help'.")
}

export function main(args: string[]): Promise<void> {
  return runCommand(args).catch(reportError)
}

export * as internals from './internals.ts'
