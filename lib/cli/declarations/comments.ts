// The coding comments of Python, Ruby, Emacs and Vim.

import { type Declaration, toDeclarations } from './declaration.ts'

/** Vim's default for `modelines`: the number of lines that it checks at each end of a file. */
export const MODELINE_COUNT = 5
/** Emacs looks for a local variables list this far from the end of a file. */
const LOCAL_VARIABLES_DISTANCE = 3000

/** PEP 263. */
const PYTHON_CODING = /^[ \t\f]*#.*?coding[:=][ \t]*(?<label>[\w.-]+)/ds
const RUBY_CODING = /^[ \t]*#.*?coding[ \t]*[:=][ \t]*(?<label>[\w.-]+)/dis
/** Without a file name or an interpreter, only a comment that contains nothing else counts. */
const BARE_CODING = /^#[ \t]*(?:en)?coding[:=][ \t]*(?<label>[\w.-]+)[ \t]*$/d
const EMACS_CODING = /(?:^|;)[ \t]*coding[ \t]*:[ \t]*(?<label>[\w.-]+)/di
const VIM_MODELINE = /(?:(?:^|[ \t])(?:vi|[vV]im(?:[<=>]?\d+)?)|[ \t]ex):[ \t]*(?<set>set? )?/
const VIM_FILE_ENCODING = /(?:^|[ \t:])(?:fileencoding|fenc)=(?<label>[\w.-]+)/d

interface Line {
  text: string
  start: number
}

function getFirstLines(text: string): Line[] {
  return text
    .matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)
    .take(MODELINE_COUNT)
    .map((match) => ({ text: match[1], start: match.index }))
    .toArray()
}

function getLastLines(text: string): Line[] {
  const lines: Line[] = []
  let end = text.endsWith('\n') ? text.length - 1 : text.length
  while (end > 0 && lines.length < MODELINE_COUNT) {
    const start = text.lastIndexOf('\n', end - 1) + 1
    lines.push({ text: text.slice(start, end), start })
    end = start - 1
  }
  return lines
}

function matchLine(
  line: Line | undefined,
  pattern: RegExp,
  syntax: Declaration['syntax'],
): Declaration[] {
  return toDeclarations(line && pattern.exec(line.text), syntax, line?.start)
}

function findScriptCoding([first, second]: Line[], extension: string): Declaration[] {
  const shebang = first.text.startsWith('#!') ? first.text : ''
  if (/^(?:rb|rbw|rake|gemspec|ru)$/.test(extension) || shebang.includes('ruby')) {
    return matchLine(shebang ? second : first, RUBY_CODING, 'ruby')
  }
  const isPython = /^(?:py[iwx]?|pxd|wsgi)$/.test(extension) || /python|pypy/.test(shebang)
  if (!isPython && extension !== '') return []
  const pattern = isPython ? PYTHON_CODING : BARE_CODING
  const onFirstLine = matchLine(first, pattern, 'python')
  // The second line counts only after a comment or a blank line.
  if (onFirstLine.length > 0 || !/^[ \t\f]*(?:#|$)/.test(first.text)) return onFirstLine
  return matchLine(second, pattern, 'python')
}

function findEmacsCoding([first, second]: Line[]): Declaration[] {
  const lines = /^(?:#!|'\\")/.test(first.text) && second ? [first, second] : [first]
  return lines.flatMap(({ text, start }) => {
    const [before, variables, after] = text.split('-*-', 3)
    if (after === undefined) return []
    return toDeclarations(EMACS_CODING.exec(variables), 'emacs', start + before.length + 3)
  })
}

function findEmacsLocalVariable(text: string): Declaration[] {
  const offset = Math.max(0, text.length - LOCAL_VARIABLES_DISTANCE)
  const tail = text.slice(offset)
  const header = /Local Variables:/i.exec(tail)
  if (!header) return []
  // Every line of the list repeats the prefix of its header.
  const prefix = RegExp.escape(tail.slice(tail.lastIndexOf('\n', header.index) + 1, header.index))
  const list = tail.slice(header.index)
  const end = list.search(new RegExp(`\\n${prefix}[ \\t]*End:`, 'i'))
  const coding = new RegExp(`\\n${prefix}[ \\t]*coding[ \\t]*:[ \\t]*(?<label>[\\w.-]+)`, 'di')
  if (end < 0) return []
  return toDeclarations(coding.exec(list.slice(0, end)), 'emacs', offset + header.index)
}

function findVimEncoding({ text, start }: Line): Declaration[] {
  const modeline = VIM_MODELINE.exec(text)
  if (!modeline) return []
  const optionsStart = modeline.index + modeline[0].length
  // After `set`, the options end at the next colon.
  const optionsEnd = modeline.groups?.set ? text.indexOf(':', optionsStart) : text.length
  if (optionsEnd < 0) return []
  const match = VIM_FILE_ENCODING.exec(text.slice(optionsStart, optionsEnd))
  return toDeclarations(match, 'vim', start + optionsStart)
}

/** `text` is the start of a file after its BOM. The result is in order of precedence. */
export function findLeadingComments(text: string, extension: string): Declaration[] {
  const lines = getFirstLines(text)
  return [
    ...findScriptCoding(lines, extension),
    ...findEmacsCoding(lines),
    ...lines.flatMap(findVimEncoding),
  ]
}

/** `text` is the end of a file. */
export function findTrailingComments(text: string): Declaration[] {
  return [...findEmacsLocalVariable(text), ...getLastLines(text).flatMap(findVimEncoding)]
}
