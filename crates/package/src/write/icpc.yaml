problem_format_version: VERSION_VALUE
type: TYPE_VALUE
name:
  en: Jailbreak
uuid: UUID_VALUE
credits: The jury of BAPC 2013
source: Benelux Algorithm Programming Contest 2013, problem J
license: unknown
limits:
  time_limit: SECONDS_VALUE
  time_resolution: RESOLUTION_VALUE
  time_multipliers:
    ac_to_time_limit: 1.0
  memory: MEGABYTES_VALUE
