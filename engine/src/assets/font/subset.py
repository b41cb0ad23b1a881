"""Makes GamehostSans.otf from Inter-Medium.otf (Inter 4.0 beta 7, Debian's fonts-inter).

    pip install fonttools uharfbuzz
    python3 subset.py Inter-Medium.otf GamehostSans.otf
"""
import sys

import uharfbuzz as hb
from fontTools import subset
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

RANGES = ("20-7E,A0-17F,1A0-1A1,1AF-1B0,218-21B,384-3CE,400-45F,490-491,1E9E,1EA0-1EF9,2010-2027,2030-203A,"
          "20A9-20BF,2116,2122,2190-21FF,2200-22FF,2300-23FF,25A0-27BF,2B00-2BFF,FFFD")
source, output = sys.argv[1:]
font = TTFont(source, recalcTimestamp=False)
em = font["head"].unitsPerEm
shaper = hb.Font(hb.Face(hb.Blob.from_file_path(source)))


def shape(text: str, **features: bool) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(shaper, buffer, {"calt": False, "liga": False, "cv05": True, **features})
    return buffer


# Digits of one width keep a changing score still, and a tail tells l from I in an error's source line.
for letter in "0123456789lĺļľŀł":
    for table in font["cmap"].tables:
        if ord(letter) in table.cmap:
            table.cmap[ord(letter)] = font.getGlyphName(shape(letter, tnum=True).glyph_infos[0].codepoint)

# The host reads the plain `kern` table, not GPOS.
names = font.getBestCmap()
kerned = [chr(c) for c in [*range(0x41, 0x5B), *range(0x61, 0x7B), *range(0x410, 0x450)]] + list(".,'\"-")
pairs = {}
for a in kerned:
    for b in kerned:
        shift = shape(a + b).glyph_positions[0].x_advance - font["hmtx"][names[ord(a)]][0]
        if abs(shift) >= em / 64:
            pairs[names[ord(a)], names[ord(b)]] = shift

subsetter = subset.Subsetter(subset.Options(
    layout_features=[], hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 4, 6, 13, 14],
    drop_tables=["GPOS", "GSUB", "GDEF", "DSIG", "STAT"]))
subsetter.populate(unicodes=subset.parse_unicodes(RANGES))
subsetter.subset(font)

table = KernTable_format_0()
table.coverage, table.kernTable = 1, pairs
font["kern"] = newTable("kern")
font["kern"].version, font["kern"].kernTables = 0, [table]

# A line is 1.2 times the size.
hhea, os2 = font["hhea"], font["OS/2"]
hhea.ascent = os2.sTypoAscender = round(em * 0.96)
hhea.descent = os2.sTypoDescender = hhea.ascent - round(em * 1.2)
hhea.lineGap = os2.sTypoLineGap = 0

for record in font["name"].names:
    record.string = {1: "Gamehost Sans", 4: "Gamehost Sans", 6: "GamehostSans"}.get(record.nameID, record.string)
cff = font["CFF "].cff
cff.fontNames = ["GamehostSans"]
cff.topDictIndex[0].FullName = cff.topDictIndex[0].FamilyName = "Gamehost Sans"
font.save(output)
