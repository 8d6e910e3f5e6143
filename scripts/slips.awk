# Puts typing slips into tokenised text, without chance: a misspelling in every third sentence,
# and a lost capital or a wrong "a" in a few. CoNLL-2013 has almost none of them, so a model tuned
# on it alone would distrust their corrections.
function misspell(word, way, at,    head, letter, tail) {
	head = substr(word, 1, at - 1); letter = substr(word, at, 1); tail = substr(word, at + 1)
	if (way == 0) return head tail
	if (way == 1) return head letter letter tail
	if (way == 2) return head substr(tail, 1, 1) letter substr(tail, 2)
	if (!match(substr(word, 2), /[aeiou]/)) return word
	return substr(word, 1, RSTART) substr("eieao", index("aeiou", substr(word, RSTART + 1, 1)), 1) substr(word, RSTART + 2)
}
NR % 3 == 0 {
	for (k = 0; k < NF; k++) {
		i = (NR + k) % NF + 1
		if ($i ~ /^[a-z]+$/ && length($i) > 4) { $i = misspell($i, NR / 3 % 4, 2 + NR % 7 % (length($i) - 2)); break }
	}
}
NR % 12 == 1 { $1 = tolower(substr($1, 1, 1)) substr($1, 2) }
NR % 6 == 2 { sub(/ an /, " a ") }
{ print }
