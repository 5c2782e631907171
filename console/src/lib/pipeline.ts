import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, LIVE, type Pipeline, type Queue } from "./api";

export const STAGE_NAMES: Record<Queue["stage"], string> = {
  expand: "Expand",
  dispatch: "Dispatch",
  confirm: "Confirm",
};

export function usePipeline(): UseQueryResult<Pipeline> {
  return useQuery({ queryKey: ["pipeline"], queryFn: () => api.pipeline.get(), ...LIVE });
}
