// Declarations in HTML, XML, CSS and JSP.

import { Tokenizer } from 'htmlparser2'
import { type Declaration, toDeclarations } from './declaration.ts'

const HTML_EXTENSIONS =
  /^(?:[sx]?html?|xht|hta|php\d?|phtml|inc|jsp[fx]?|tagx?|as[pc]x?|master|cshtml|cfm|vm|ftlh?|tpl|dwt|erb|ejs|hbs|twig|j2|jinja2?|mustache)$/
/** A file of these types can start with `<` and contain a `<meta>` that is only content. */
const NON_HTML_EXTENSIONS = /^(?:md|markdown|mdx|rst|[jt]sx?|vue|svelte|xslt?|svg|csv|tsv|log)$/
const JSP_EXTENSIONS = /^(?:jsp[fx]?|tagx?)$/

const XML_DECLARATION =
  /^(?<version><\?xml[ \t\r\n]+version[ \t\r\n]*=[ \t\r\n]*(["'])[\d.]+\2)(?:[ \t\r\n]+encoding[ \t\r\n]*=[ \t\r\n]*(["'])(?<label>[\w.:-]+)\3|(?![ \t\r\n]+encoding))/d
/** In an external entity or a DTD, `version` is optional. */
const XML_TEXT_DECLARATION =
  /^<\?xml[ \t\r\n]+encoding[ \t\r\n]*=[ \t\r\n]*(["'])(?<label>[\w.:-]+)\1/d
/** CSS requires double quotes and one space; preprocessors accept the other forms. */
const CSS_CHARSET = /^@charset[ \t]+(["'])(?<label>[\w.:-]+)\1/d
/** The HTML Standard's "extracting a character encoding from a meta element". */
const CONTENT_CHARSET = /charset[ \t\r\n\f]*=[ \t\r\n\f]*["']?(?<label>[^ \t\r\n\f;"']+)/di
const ATTRIBUTE_LABEL = /(?<label>[^ \t\r\n\f/]+)/d

/** Code and comments of PHP, JSP and ASP, which the browser never receives. */
const SERVER_BLOCK = /<\?(?:php\b|=|\s).*?(?:\?>|$)|<%--.*?(?:--%>|$)|<%.*?(?:%>|$)/gis
const JSP_DIRECTIVE = /<%--.*?(?:--%>|$)|<%.*?(?:%>|$)|<jsp:directive\.(?:page|tag)\s[^>]*(?:>|$)/gs
const JSP_PAGE_ENCODING =
  /^<(?:%@\s*|jsp:directive\.)(?:page|tag)(?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))*?\s+pageEncoding\s*=\s*(["'])(?<label>[\w.:-]+)\1/d

export function startsWithMarkup(text: string): boolean {
  return /^[ \t\r\n\f]*</.test(text)
}

function isHtml(text: string, extension: string): boolean {
  if (HTML_EXTENSIONS.test(extension)) return true
  if (NON_HTML_EXTENSIONS.test(extension) || !startsWithMarkup(text)) return false
  if (extension !== 'xml' && !text.startsWith('<?xml')) return true
  return /<(?![?!])([\w:]+)/.exec(text)?.[1] === 'html'
}

function findXmlDeclaration(text: string): Declaration[] {
  const match = XML_DECLARATION.exec(text) ?? XML_TEXT_DECLARATION.exec(text)
  if (!match || match.groups?.label) return toDeclarations(match, 'xml')
  return [{ start: match[0].length, end: match[0].length, syntax: 'xml' }]
}

function findPageEncodings(text: string): Declaration[] {
  return Array.from(text.matchAll(JSP_DIRECTIVE)).flatMap((directive) =>
    toDeclarations(JSP_PAGE_ENCODING.exec(directive[0]), 'jsp', directive.index),
  )
}

function findMetaDeclarations(source: string): Declaration[] {
  const lastKeyword = source.matchAll(/charset/gi).reduce((_, match) => match.index, -1)
  if (lastKeyword < 0) return []
  const text = source.replace(SERVER_BLOCK, (block) => '\0'.repeat(block.length))
  const declarations: Declaration[] = []
  /** The value ranges of the current tag's attributes, if it is a `<meta>`. */
  let attributes: Map<string, [number, number]> | undefined
  let valueRange: [number, number] = [0, 0]

  function findInAttribute(name: string, pattern: RegExp): Declaration[] {
    const [start, end] = attributes?.get(name) ?? [0, 0]
    return toDeclarations(pattern.exec(text.slice(start, end)), 'html', start)
  }

  function finishTag(endIndex: number): void {
    if (attributes) {
      const pragma = text.slice(...(attributes.get('http-equiv') ?? [0, 0])).toLowerCase()
      declarations.push(...findInAttribute('charset', ATTRIBUTE_LABEL))
      if (pragma === 'content-type') {
        declarations.push(...findInAttribute('content', CONTENT_CHARSET))
      }
    }
    if (endIndex > lastKeyword) tokenizer.pause()
  }

  const ignoreToken = (): void => {}
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeCDATA: true },
    {
      onopentagname(start, end) {
        attributes = text.slice(start, end).toLowerCase() === 'meta' ? new Map() : undefined
      },
      onattribname(start, end) {
        valueRange = [0, 0]
        // The first of duplicate attributes counts.
        attributes?.getOrInsert(text.slice(start, end).toLowerCase(), valueRange)
      },
      onattribdata(start, end) {
        valueRange[0] = start
        valueRange[1] = end
      },
      onopentagend: finishTag,
      onselfclosingtag: finishTag,
      onattribend: ignoreToken,
      onattribentity: ignoreToken,
      oncdata: ignoreToken,
      onclosetag: ignoreToken,
      oncomment: ignoreToken,
      ondeclaration: ignoreToken,
      onend: ignoreToken,
      onprocessinginstruction: ignoreToken,
      ontext: ignoreToken,
      ontextentity: ignoreToken,
    },
  )
  tokenizer.write(text)
  return declarations
}

/** `text` is the start of a file after its BOM. The result is in order of precedence. */
export function findMarkupDeclarations(text: string, extension: string): Declaration[] {
  const isJsp = JSP_EXTENSIONS.test(extension) || (extension === '' && startsWithMarkup(text))
  return [
    ...(isJsp ? findPageEncodings(text) : []),
    ...findXmlDeclaration(text),
    ...toDeclarations(CSS_CHARSET.exec(text), 'css'),
    ...(isHtml(text, extension) ? findMetaDeclarations(text) : []),
  ]
}
