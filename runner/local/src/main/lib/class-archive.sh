# Part of datax-run. Java starts sooner with an archive of the classes that a job needs. The first job lists them, and
# the next run makes the archive before it starts its own job. So a container that runs only once loses no time, and a
# failure to write the archive cannot fail a job.

# Prints the option for the Java in $1 and the installation in $2, if there is one.
class_archive_option() (
  set +e
  # The archive is code that every user's job loads.
  umask 022
  cache=$2/cache
  mkdir -p "$cache" || exit
  # Java accepts an archive only with the very files that it was made of.
  files=$(find -L "$1/lib/modules" "$2/lib" -type f -exec stat -Lc '%n %s %Y %Z' {} +) || exit
  checksum=$(echo "$files" | cksum)
  archive=$cache/${checksum%% *}.jsa
  classes=$cache/${checksum%% *}.classes

  if [ ! -s "$archive" ]; then
    if has_moved_rows "$classes"; then
      claim "$archive" 60 && save_archive "$1" "$2" </dev/null >/dev/null
    elif claim "$classes" 1; then
      printf '%s' "-XX:DumpLoadedClassList=$classes"
      exit
    fi
  fi
  if [ -s "$archive" ] && [ -r "$archive" ]; then
    printf '%s' "-XX:SharedArchiveFile=$archive"
  fi
)

# Whether the list in $1 comes from a real job. A run with --help or with a faulty job file never loads this class.
has_moved_rows() {
  grep -q '^datax/connectors/runner/task/RecordBatch' "$1"
}

# Creates the empty file $1. Of several runs only one succeeds, and the others may try again after $2 minutes.
claim() (
  find "$1" -mmin "+$2" -delete
  set -C && : >"$1"
)

save_archive() {
  # Most of these belong to a Java or to jars that have been replaced. The others are made again.
  find "$cache" -name '*.jsa*' -mtime +30 -delete
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  "$1/bin/java" -Xshare:dump "-XX:SharedClassListFile=$classes" "-XX:SharedArchiveFile=$archive.$$" -cp "$2/lib/*" &&
    sync "$archive.$$" &&
    mv -f "$archive.$$" "$archive"
  rm -f "$classes" "$archive.$$"
}
