-- The colours that code draws with. The art uses the same ones.

return {
  ink = 0x241b3a,
  slate = 0x6c6fa8,
  mist = 0xc8d2ec,
  cream = 0xfff4dc,
  gold = 0xffd95a,
  orange = 0xf58a33,
  red = 0xe8485a,
  mint = 0x8ff0d8,
}
