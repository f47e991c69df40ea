/* The JDK's libraries load only if every JVM_* symbol that they import exists. Nothing should call these: Bobbin binds
 * the native methods that lead here to its own functions, or lacks the service, as docs/unsupported.md says. */
#include "native/env.h"
#include "vm/exceptions.h"

/* The caller is native code, which finds the exception pending and a result of zero. */
static void *refuse(const char *name) {
    JNI_ENTER(self, jni_env(thread_self()));
    throw_new(self, "java/lang/UnsupportedOperationException", "Bobbin does not provide %s", name);
    return NULL;
}

#define REFUSE(name) \
    void *name(void) { return refuse(#name); }

// clang-format off
REFUSE(JVM_AddModuleExports) REFUSE(JVM_AddModuleExportsToAll) REFUSE(JVM_AddModuleExportsToAllUnnamed)
REFUSE(JVM_AddReadsModule) REFUSE(JVM_AreNestMates) REFUSE(JVM_ArrayCopy) REFUSE(JVM_AssertionStatusDirectives)
REFUSE(JVM_BeforeHalt) REFUSE(JVM_CallStackWalk) REFUSE(JVM_ConstantPoolGetClassAt)
REFUSE(JVM_ConstantPoolGetClassAtIfLoaded) REFUSE(JVM_ConstantPoolGetClassRefIndexAt)
REFUSE(JVM_ConstantPoolGetDoubleAt) REFUSE(JVM_ConstantPoolGetFieldAt) REFUSE(JVM_ConstantPoolGetFieldAtIfLoaded)
REFUSE(JVM_ConstantPoolGetFloatAt) REFUSE(JVM_ConstantPoolGetIntAt) REFUSE(JVM_ConstantPoolGetLongAt)
REFUSE(JVM_ConstantPoolGetMemberRefInfoAt) REFUSE(JVM_ConstantPoolGetMethodAt)
REFUSE(JVM_ConstantPoolGetMethodAtIfLoaded) REFUSE(JVM_ConstantPoolGetNameAndTypeRefIndexAt)
REFUSE(JVM_ConstantPoolGetNameAndTypeRefInfoAt) REFUSE(JVM_ConstantPoolGetSize) REFUSE(JVM_ConstantPoolGetStringAt)
REFUSE(JVM_ConstantPoolGetTagAt) REFUSE(JVM_ConstantPoolGetUTF8At) REFUSE(JVM_CreateThreadSnapshot)
REFUSE(JVM_CurrentCarrierThread) REFUSE(JVM_CurrentThread) REFUSE(JVM_CurrentTimeMillis)
REFUSE(JVM_DefineArchivedModules) REFUSE(JVM_DefineClassWithSource) REFUSE(JVM_DefineModule)
REFUSE(JVM_DesiredAssertionStatus) REFUSE(JVM_DumpClassListToFile) REFUSE(JVM_DumpDynamicArchive)
REFUSE(JVM_DumpThreads) REFUSE(JVM_EnsureMaterializedForStackWalk_func) REFUSE(JVM_ExpandStackFrameInfo)
REFUSE(JVM_FillInStackTrace) REFUSE(JVM_FindClassFromBootLoader) REFUSE(JVM_FindClassFromCaller)
REFUSE(JVM_FindClassFromClass) REFUSE(JVM_FindLoadedClass) REFUSE(JVM_FindPrimitiveClass)
REFUSE(JVM_FindScopedValueBindings) REFUSE(JVM_FindSignal) REFUSE(JVM_FreeMemory) REFUSE(JVM_GC)
REFUSE(JVM_GetAllThreads) REFUSE(JVM_GetAndClearReferencePendingList) REFUSE(JVM_GetArrayElement)
REFUSE(JVM_GetArrayLength) REFUSE(JVM_GetCDSConfigStatus) REFUSE(JVM_GetCPClassNameUTF)
REFUSE(JVM_GetCPFieldClassNameUTF) REFUSE(JVM_GetCPFieldModifiers) REFUSE(JVM_GetCPFieldSignatureUTF)
REFUSE(JVM_GetCPMethodClassNameUTF) REFUSE(JVM_GetCPMethodModifiers) REFUSE(JVM_GetCPMethodNameUTF)
REFUSE(JVM_GetCPMethodSignatureUTF) REFUSE(JVM_GetCallerClass) REFUSE(JVM_GetClassAccessFlags)
REFUSE(JVM_GetClassAnnotations) REFUSE(JVM_GetClassCPEntriesCount) REFUSE(JVM_GetClassCPTypes)
REFUSE(JVM_GetClassConstantPool) REFUSE(JVM_GetClassContext) REFUSE(JVM_GetClassDeclaredConstructors)
REFUSE(JVM_GetClassDeclaredFields) REFUSE(JVM_GetClassDeclaredMethods) REFUSE(JVM_GetClassFieldsCount)
REFUSE(JVM_GetClassFileVersion) REFUSE(JVM_GetClassInterfaces) REFUSE(JVM_GetClassMethodsCount)
REFUSE(JVM_GetClassModifiers) REFUSE(JVM_GetClassNameUTF) REFUSE(JVM_GetClassSignature) REFUSE(JVM_GetClassSigners)
REFUSE(JVM_GetClassTypeAnnotations) REFUSE(JVM_GetDeclaredClasses) REFUSE(JVM_GetDeclaringClass)
REFUSE(JVM_GetEnclosingMethodInfo) REFUSE(JVM_GetExtendedNPEMessage) REFUSE(JVM_GetFieldIxModifiers)
REFUSE(JVM_GetFieldTypeAnnotations) REFUSE(JVM_GetInheritedAccessControlContext) REFUSE(JVM_GetMethodIxArgsSize)
REFUSE(JVM_GetMethodIxByteCode) REFUSE(JVM_GetMethodIxByteCodeLength) REFUSE(JVM_GetMethodIxExceptionIndexes)
REFUSE(JVM_GetMethodIxExceptionTableEntry) REFUSE(JVM_GetMethodIxExceptionTableLength)
REFUSE(JVM_GetMethodIxExceptionsCount) REFUSE(JVM_GetMethodIxLocalsCount) REFUSE(JVM_GetMethodIxMaxStack)
REFUSE(JVM_GetMethodIxModifiers) REFUSE(JVM_GetMethodIxNameUTF) REFUSE(JVM_GetMethodIxSignatureUTF)
REFUSE(JVM_GetMethodParameters) REFUSE(JVM_GetMethodTypeAnnotations) REFUSE(JVM_GetNanoTimeAdjustment)
REFUSE(JVM_GetNestHost) REFUSE(JVM_GetNestMembers) REFUSE(JVM_GetNextThreadIdOffset) REFUSE(JVM_GetPermittedSubclasses)
REFUSE(JVM_GetPrimitiveArrayElement) REFUSE(JVM_GetProperties) REFUSE(JVM_GetProtectionDomain)
REFUSE(JVM_GetRandomSeedForDumping) REFUSE(JVM_GetRecordComponents) REFUSE(JVM_GetSimpleBinaryName)
REFUSE(JVM_GetStackAccessControlContext) REFUSE(JVM_GetStackTrace) REFUSE(JVM_GetSystemPackage)
REFUSE(JVM_GetSystemPackages) REFUSE(JVM_GetTemporaryDirectory) REFUSE(JVM_GetVmArguments) REFUSE(JVM_Halt)
REFUSE(JVM_HasReferencePendingList) REFUSE(JVM_HoldsLock) REFUSE(JVM_IHashCode) REFUSE(JVM_InitAgentProperties)
REFUSE(JVM_InitClassName) REFUSE(JVM_InitStackTraceElement) REFUSE(JVM_InitStackTraceElementArray)
REFUSE(JVM_InitializeFromArchive) REFUSE(JVM_InternString) REFUSE(JVM_Interrupt) REFUSE(JVM_InvokeMethod)
REFUSE(JVM_IsArrayClass) REFUSE(JVM_IsCDSDumpingEnabled) REFUSE(JVM_IsConstructorIx) REFUSE(JVM_IsContainerized)
REFUSE(JVM_IsContinuationsSupported) REFUSE(JVM_IsDumpingClassList) REFUSE(JVM_IsFinalizationEnabled)
REFUSE(JVM_IsForeignLinkerSupported) REFUSE(JVM_IsHiddenClass) REFUSE(JVM_IsInterface) REFUSE(JVM_IsPreviewEnabled)
REFUSE(JVM_IsPrimitiveClass) REFUSE(JVM_IsRecord) REFUSE(JVM_IsSameClassPackage) REFUSE(JVM_IsSharingEnabled)
REFUSE(JVM_IsThreadAlive) REFUSE(JVM_IsUseContainerSupport) REFUSE(JVM_IsVMGeneratedMethodIx)
REFUSE(JVM_LatestUserDefinedLoader) REFUSE(JVM_LoadZipLibrary) REFUSE(JVM_LogLambdaFormInvoker)
REFUSE(JVM_LookupDefineClass) REFUSE(JVM_LookupLambdaProxyClassFromArchive) REFUSE(JVM_MaxMemory)
REFUSE(JVM_MoreStackWalk) REFUSE(JVM_NeedsClassInitBarrierForCDS) REFUSE(JVM_NewArray)
REFUSE(JVM_NewInstanceFromConstructor) REFUSE(JVM_NewMultiArray) REFUSE(JVM_PhantomReferenceRefersTo)
REFUSE(JVM_PrintWarningAtDynamicAgentLoad) REFUSE(JVM_RaiseSignal) REFUSE(JVM_ReferenceClear) REFUSE(JVM_ReferenceGet)
REFUSE(JVM_ReferenceRefersTo) REFUSE(JVM_RegisterContinuationMethods) REFUSE(JVM_RegisterLambdaProxyClassForArchiving)
REFUSE(JVM_RegisterSignal) REFUSE(JVM_ReleaseUTF) REFUSE(JVM_ReportFinalizationComplete) REFUSE(JVM_ResumeThread)
REFUSE(JVM_ScopedValueCache) REFUSE(JVM_SetArrayElement) REFUSE(JVM_SetBootLoaderUnnamedModule)
REFUSE(JVM_SetClassSigners) REFUSE(JVM_SetCurrentThread) REFUSE(JVM_SetNativeThreadName)
REFUSE(JVM_SetPrimitiveArrayElement) REFUSE(JVM_SetScopedValueCache) REFUSE(JVM_SetStackWalkContinuation)
REFUSE(JVM_SetThreadPriority) REFUSE(JVM_Sleep) REFUSE(JVM_SleepNanos) REFUSE(JVM_StartThread) REFUSE(JVM_StopThread)
REFUSE(JVM_SupportsCX8) REFUSE(JVM_SuspendThread) REFUSE(JVM_TakeVirtualThreadListToUnblock) REFUSE(JVM_TotalMemory)
REFUSE(JVM_VirtualThreadDisableSuspend) REFUSE(JVM_VirtualThreadEnd) REFUSE(JVM_VirtualThreadHideFrames)
REFUSE(JVM_VirtualThreadMount) REFUSE(JVM_VirtualThreadPinnedEvent) REFUSE(JVM_VirtualThreadStart)
REFUSE(JVM_VirtualThreadUnmount) REFUSE(JVM_WaitForReferencePendingList) REFUSE(JVM_Yield)
    // clang-format on
