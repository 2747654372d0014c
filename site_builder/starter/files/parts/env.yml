env:
  # What pip installs: git+https://HOST/PATH@COMMIT. Keep these three alike in both workflows.
  WINNOW: << install_from | quoted >>
  ARCHIVE: content/archive
  # Where main is protected, name a branch for the archive, such as data.
  ARCHIVE_BRANCH: << archive_branch | quoted >>
