problem_format_version: 2025-09
type: pass-fail
name:
  en: Jailbreak
uuid: UUID_VALUE
credits: The jury of BAPC 2013
source: Benelux Algorithm Programming Contest 2013, problem J
license: unknown
limits:
  time_limit: SECONDS_VALUE
  memory: MEGABYTES_VALUE
