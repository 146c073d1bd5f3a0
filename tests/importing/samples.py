"""Invented creatures, with the quirks of published ones."""

LURKER = """Bog Lurker CR 4
XP 1,200
N Large magical beast (aquatic)
Init +2; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 17, touch 11, ﬂat-footed 15 (+2 Dex, +6 natural, –1 size)
hp 45 (6d10+12); regeneration 5
Fort +7, Ref +7, Will –1
DR 5/silver; Immune poison
OFFENSE
Speed 40 ft., swim 30 ft.
Melee bite +9 (1d8+4/19–20 plus grab), 2 claws +9 (1d6+4 plus trip)
Space 10 ft.; Reach 10 ft.
Special Attacks constrict (1d8+6), web (+6 ranged, DC 15, hp 4)
STATISTICS
Str 19, Dex 15, Con 15, Int —, Wis 12, Cha 6
Base Atk +6; CMB +11 (+15 bull rush, grapple, or overrun); CMD 23 (27 vs. trip, can’t be disarmed)
Feats Power Attack, Improved Bull RushB, Weapon Focus (bite)
Skills Escape Artist +6, Perception +8
"""
ROWS = [
    ("", "Moss Ox", "Moss Calf"),
    ("", "Large Animal", "Small Animal"),
    ("Hit Dice:", "4d8+12 (30 hp)", "1/2 d8 (2 hp)"),
    ("Speed:", "40 ft. (8 squares)", "Fly 20 ft. (4 squares)"),
    ("Armor Class:", "13 (–1 size, +4 natural), touch 9, flat-footed 13", "11 (+1 size), touch 11, flat-footed 11"),
    ("Base Attack/Grapple:", "+3/+11", "+0/—"),
    ("Full Attack:", "Gore +6 melee (1d8+4) and 2 hooves +1 melee (1d4+2)", "—"),
    ("Space/Reach:", "10 ft./5 ft.", "2-1/2 ft./0 ft."),
    ("Special Attacks:", "Improved grab, constrict 1d6+4", "—"),
    ("Saves:", "Fort +7, Ref +4, Will +1", "Fort +2, Ref +2, Will +0"),
    ("Abilities:", "Str 18, Dex 10, Con 16, Int 2, Wis 11, Cha 4", "Str —, Dex 10, Con 10, Int 2, Wis 11, Cha 4"),
]
HTML = "<table>" + "".join("<tr>\n" + "".join(f"<td>{cell}</td>\n" for cell in row) + "</tr>" for row in ROWS)
MARKDOWN = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ("---",) * 3, *ROWS[1:]])
LABELLED = "\n".join(f"{row[0]} {row[1]}" for row in ROWS)
GUARD = """Dock Guard CL 3
Medium Human soldier 2/scout 1
Init +7; Senses Perception +6
Defenses Ref 16 (flat-footed 15), Fort 17, Will 13
hp 44; Threshold 17
Speed 6 squares
Melee unarmed +4 (1d4+3)
Melee vibroblade +5 (2d6+3)
Ranged blaster pistol +3 (3d6+1)
Base Atk +2; Grp +4
Abilities Str 14, Dex 12, Con 14, Int 10, Wis 10, Cha 8
Skills Initiative +7, Pilot +7
"""
NOTE = """---
name: Other
---
```statblock
name: "Ash Monk"
size: Medium
AC: 14, touch 14, flat-footed 13 (dex +1, wis +3)
HP: 9
pf1e_stats: [10, 12, None, 10, 16, 8]
BAB: 0
CMB: 0
CMD: 14
special_abilities:
  - name: Cinders (Su)
    desc: Note: not valid YAML.
```
"""

WIKI_PAGE = """The wardens of the outer ring are poorly paid.

Ring Warden Statistics (CL 3)[]
Medium Human Nonheroic 6/Soldier 1
Initiative: +5; Senses: Perception: +11
Defenses Edit
Reflex Defense: 18 (Flat-Footed: 17), Fortitude Defense: 13, Will Defense: 10
Hit Points: 22, Damage Reduction: 2, Shield Rating: 5, Damage Threshold: 13
Offense[edit]
Speed: 6 Squares
Ranged: Blaster Rifle +7 (3d8)
Base Attack Bonus: +5, Grab: +7
Base Stats[]
Abilities: Strength 12, Dexterity 13, Constitution 12, Intelligence 10, Wisdom 10, Charisma 10
Skills: Endurance +10, Initiative +5, Stealth +10
"""
RECORD = {
    "Name": "Bog Hound",
    "Size": "Medium",
    "Type": "animal",
    "AC": "14, touch 12, flat-footed 12",
    "AC_Mods": "(+2 Dex, +2 natural)",
    "HP": "13",
    "HD": "(2d8+4)",
    "Speed": "50 ft.",
    "Melee": "bite +2 (1d6+1 plus trip)",
    "AbilityScores": "Str 13, Dex 15, Con 15, Int 2, Wis 12, Cha 6",
    "BaseAtk": "1",
    "CMB": "+2",
    "CMD": "14 (18 vs. trip)",
}
MONSTER = f"<Monster>{''.join(f'<{tag}>{text}</{tag}>' for tag, text in RECORD.items())}</Monster>"
