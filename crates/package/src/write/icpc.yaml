problem_format_version: VERSION_VALUE
type: TYPE_VALUE
name:
  en: NAME_VALUE
uuid: UUID_VALUE
credits: CREDITS_VALUE
source: SOURCE_VALUE
license: unknown
limits:
  time_limit: SECONDS_VALUE
  time_resolution: RESOLUTION_VALUE
  time_multipliers:
    ac_to_time_limit: 1.0
  memory: MEGABYTES_VALUE
