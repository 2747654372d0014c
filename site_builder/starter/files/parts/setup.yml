      - name: Install Winnow
        run: |
          : "${WINNOW:?is empty: set it, at the top of this workflow, to the git URL of Winnow}"
          python3 -m venv "$RUNNER_TEMP/winnow"
          "$RUNNER_TEMP/winnow/bin/pip" install --quiet "$WINNOW"
          echo "$RUNNER_TEMP/winnow/bin" >> "$GITHUB_PATH"
      - name: Get the archive from its branch
        if: env.ARCHIVE_BRANCH != ''
        run: |
          # A reply with no branch means a new archive; no reply at all fails the step.
          found=$(git ls-remote --heads origin "refs/heads/$ARCHIVE_BRANCH")
          if [ -n "$found" ]; then
            git fetch --quiet --depth=1 origin "$ARCHIVE_BRANCH"
            start=FETCH_HEAD
          else
            start=$(git -c user.name=winnow -c user.email= commit-tree -m "Start the archive" "$(git mktree < /dev/null)")
          fi
          git worktree add --quiet --detach "$ARCHIVE" "$start"
