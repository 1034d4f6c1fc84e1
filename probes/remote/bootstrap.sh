# Runs on the other host, after lines that set marker, system, hash, size and serve. It is one
# compound command, so the shell has read all of it before the binary follows on the same input.
{
	say() { printf '\n%s %s\n' "$marker" "$(printf '%s' "$*" | tr '\n' ' ')"; }
	intact() { [ "$(sha256sum 2>/dev/null <"$1" | cut -d ' ' -f 1)" = "$hash" ]; }
	start() { why=$("$1" "$serve" 2>&1 </dev/null) && say ready && exec "$1" "$serve"; }
	give_up() {
		reason="$*"
		installed=$(command -v gpuwhy) && start "$installed"
		say "$reason"
		exit 1
	}

	[ "$(uname -sm)" = "$system" ] || give_up foreign "$(uname -sm)"
	command -v sha256sum >/dev/null || give_up unverifiable
	folder=${XDG_CACHE_HOME:-$HOME/.cache}/gpuwhy
	file=$folder/gpuwhy-$hash
	if ! { [ -f "$file" ] && intact "$file"; }; then
		# Hosts that share a home each write a file of their own, and rename it only when it is whole.
		part=$file.$marker
		(umask 077 && mkdir -p "$folder" && touch "$part") 2>/dev/null || give_up read-only "$folder"
		trap 'rm -f "$part"; exit 1' HUP INT TERM PIPE
		say send
		if ! { head -c "$size" >"$part" && intact "$part" && chmod 700 "$part" && mv -f "$part" "$file"; }; then
			rm -f "$part"
			say damaged "$folder"
			exit 1
		fi
		trap - HUP INT TERM PIPE
	fi
	start "$file"
	give_up cannot-run "$why"
}
