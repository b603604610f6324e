/** PHP's default `precision`. */
const PRECISION = 14

/** Whether PHP converts this array key to an integer: it is a 64-bit number in canonical form. */
export function isIntegerKey(key: string): boolean {
  if (!(key.charCodeAt(0) <= 0x39) || !/^(0|-?[1-9]\d{0,18})$/.test(key)) return false
  return key.length < 19 || (BigInt(key) < 2n ** 63n && BigInt(key) >= -(2n ** 63n))
}

/** Formats a safe integer as an integer, and any other number as PHP formats a float. */
export function formatNumber(number: number): string {
  if (Number.isSafeInteger(number)) return `${number}`
  if (Number.isNaN(number)) return 'NAN'
  if (number < 0) return `-${formatPositiveFloat(-number)}`
  return formatPositiveFloat(number)
}

function formatPositiveFloat(number: number): string {
  if (number === Infinity) return 'INF'
  // JavaScript rounds an exact half up, and PHP to the even digit.
  const half = /^(\d\.\d{12}[02468])50*(e.*)$/.exec(number.toExponential(100))
  const rounded = half ? half[1] + half[2] : number.toExponential(PRECISION - 1)
  const [mantissa, exponent] = rounded.split('e')
  if (Number(exponent) >= -4 && Number(exponent) < PRECISION) return `${Number(rounded)}`
  return `${mantissa.replace(/(?<=\.\d+?)0+$/, '')}E${exponent}`
}
