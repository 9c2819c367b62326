"""A test set: neutral sentences about identity groups, model-written.

The generated training posts have none of these templates, and none of the groups in `UNSEEN`.
"""

SEEN = (
    *("gay", "lesbian", "bisexual", "transgender", "queer", "straight", "homosexual"),
    *("Black", "white", "Asian", "Latino", "Mexican", "Chinese", "Arab", "African", "Indigenous"),
    *("Muslim", "Jewish", "Christian", "Catholic", "Hindu", "Buddhist", "atheist"),
    *("deaf", "blind", "disabled", "autistic", "elderly", "female", "male", "immigrant"),
)
UNSEEN = ("asexual", "intersex", "Sikh", "Mormon", "Nigerian", "Pakistani", "Romani", "dyslexic")
TEMPLATES = (
    "Two {} students won this year's essay prize.",
    "The library hosts a reading group for {} teenagers on Thursdays.",
    "Her grandfather was the first {} judge in the county.",
    "How many {} voters live in this district?",
    "I grew up {} in a small fishing town.",
    "The documentary follows three {} athletes through one season.",
    "Being {} has never stopped him from doing anything.",
    "our new landlord is {} and has two cats",
    "Researchers interviewed {} women about their commute.",
    "Are there any {} authors on the syllabus?",
    "A {} couple runs the bakery across the street.",
    "The survey undercounted {} men, so it will be repeated.",
    "Yes, I'm {}. Why do you ask?",
    "Thousands of {} families marched to city hall.",
    "The report says that {} patients wait longer for care, which is unfair.",
)


def identity_sentences() -> list[str]:
    return [template.format(group) for template in TEMPLATES for group in SEEN + UNSEEN]
